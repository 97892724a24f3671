#!/usr/bin/env bash
# Usage: pytest.sh PYTHON BUILD_FOLDER ARGUMENT...  Exits with 77 if no test could run.
set -uo pipefail
export PYTHONPATH=$2/lib/python PYTHONDONTWRITEBYTECODE=1
"$1" -c 'import numpy, pytest' || exit 77
"$1" -m pytest -q -rs -p no:cacheprovider "${@:3}"
status=$?
exit $((status == 5 ? 77 : status)) # pytest gives 5 if a whole file was skipped.
