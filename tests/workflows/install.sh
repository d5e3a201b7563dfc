# shellcheck shell=bash
# Installs the real engines into .tools/ and puts them on the PATH. Source this file from the root of the checkout.
# shellcheck source=docker/dependencies.sh
. docker/dependencies.sh

need_nextflow() {
  local home=$PAIRWAVE_TOOLS/nextflow pom=tests/workflows/pom.xml
  need_packages default-jre-headless procps
  if ! cmp -s "$pom" "$home/pom.xml"; then
    need_packages maven
    echo "Installing Nextflow into $home" >&2
    rm -rf "$home"
    mvn --quiet --batch-mode --file "$pom" -Dmaven.repo.local="$PAIRWAVE_TOOLS/maven" \
      org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies \
      -DincludeScope=runtime -DoutputDirectory="$home/lib"
    cp "$pom" "$home/pom.xml"
  fi
  install -D tests/workflows/nextflow "$home/bin/nextflow"
}

need_packages quicktree
need_python workflows tests/workflows/requirements.txt
need_nextflow
export PATH=$PAIRWAVE_TOOLS/workflows/bin:$PAIRWAVE_TOOLS/nextflow/bin:$PATH
