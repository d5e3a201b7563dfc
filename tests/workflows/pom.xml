<!-- Nextflow's launcher downloads the engine from its makers' site. Maven fetches the same engine by name. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>pairwave</groupId>
  <artifactId>workflow-tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>io.nextflow</groupId>
      <artifactId>nextflow</artifactId>
      <version>25.04.4</version>
      <exclusions>
        <!-- Not published for Maven, and only used to send a run's events to a web service. -->
        <exclusion>
          <groupId>io.seqera</groupId>
          <artifactId>lib-trace</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The strict parser: its only release for Maven. -->
    <dependency>
      <groupId>io.nextflow</groupId>
      <artifactId>nf-lang</artifactId>
      <version>25.04.0</version>
    </dependency>
  </dependencies>
</project>
