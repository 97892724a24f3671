#!/usr/bin/env bash
# Usage: gate.sh FILTER OLD_PLUGINS NEW_PLUGINS [BENCH_OPTION...]
#
# Fails if a new variant is wrong, cannot run, or is over MARGIN percent (default 10) slower than
# the old variant of the same name. Both builds are timed in this run, because timings drift.
# BUDGET, if it is set, is the number of seconds for which the check draws cases.
set -euo pipefail
filter=$1 old=$2 new=$3

if [[ ! -e $old ]]; then
  echo "gate.sh: $old: there is no such file or folder" >&2
  exit 2
fi
assay check "$filter" --plugin "$new" --require "$filter" --html check.html ${BUDGET:+--budget "$BUDGET"}
if ! assay list "$filter" --plugin "$old" >/dev/null; then
  # An old plugin that cannot be loaded is an error. It does not mean that the variant is new.
  [[ -z $(find "$old" -maxdepth 2 -name '*.so') ]] || assay list --plugin "$old" >/dev/null
  echo "The old build has no $filter, so there is nothing to compare with."
  exit 0
fi
# Exit status 1 means that an old variant was wrong, which must not block the fix.
assay bench "$filter" --plugin "$old" --results old.json "${@:4}" >/dev/null || (($? == 1))
assay bench "$filter" --plugin "$new" --results new.json "${@:4}" >/dev/null
assay compare old.json new.json --margin "${MARGIN:-10}" --format markdown |
  tee -a "${GITHUB_STEP_SUMMARY:-/dev/null}"
