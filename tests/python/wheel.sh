#!/usr/bin/env bash
# Usage: wheel.sh WHEEL. Installs it in a new environment, and uses it from outside the checkout.
set -euo pipefail
wheel=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
(($(stat -c %s "$wheel") < 100000000))
python3 -m venv "new environment"
"new environment/bin/pip" install --quiet --disable-pip-version-check "$wheel"
bin="$work/new environment/bin"
package=$("$bin/python" -c 'import assay; print(assay.__path__[0])')
[[ $("$bin/pip" freeze | grep -vc '^assay[-_]kernels') == 1 ]] # That is NumPy.

echo "Every library is in the wheel, or is one that any Linux has."
find "$package" -type f \( -name '*.so*' -o -path '*/bin/*' -o -name assay-worker \) -exec ldd {} + |
  grep -E '=>' | grep -vF "$work" |
  grep -vE 'lib(c|m|z|dl|rt|pthread|gcc_s|stdc\+\+)\.so' && exit 1

echo "It gives a verdict with no compiler on the path."
alone() { env -i HOME="$work" PATH="$bin" "$@"; }
alone assay decide reduce/cpu_serial --set n=1e6 --budget 2 --within n=0..99 | grep -E '^(KEEP|DROP|UNDECIDED) '
alone assay check --plugin "$package/share/doc/assay/examples/python/softmax.py" --budget 2
alone python -c 'import assay; assert assay.run("reduce/cpu_exact", values=[1e100, 1, -1e100]) == 1'

echo "It holds the kit."
export PATH=$bin:$PATH
assay new reduce/mine
cmake -S mine -B mine/build >/dev/null
cmake --build mine/build >/dev/null
assay check --plugin mine/build/plugins --set n=1000
