# shellcheck shell=bash

# run_stages NAME...: runs each function stage_NAME, also after one has failed, and sums up.
# A stage that exits with status 77 counts as skipped.
run_stages() {
  local stage start passed=0 skipped=0 failed=()
  for stage in "$@"; do
    if ! declare -F "stage_$stage" >/dev/null; then
      echo "There is no stage '$stage'; choose from: $(compgen -A function stage_ | cut -d _ -f 2- | xargs)" >&2
      return 2
    fi
  done
  for stage in "$@"; do
    echo "== $stage"
    start=$SECONDS
    # Inside a condition, a function would run on past its first failure.
    set +e
    (set -e; "stage_$stage")
    case $? in
      0) passed=$((passed + 1)) ;;
      77) skipped=$((skipped + 1)) ;;
      *) failed+=("$stage") ;;
    esac
    set -e
    echo "== $stage took $((SECONDS - start)) s"
  done
  [ ${#failed[@]} = 0 ] || echo "Failed: ${failed[*]}"
  echo "Stages: $passed passed, ${#failed[@]} failed, $skipped skipped"
  [ ${#failed[@]} = 0 ]
}
