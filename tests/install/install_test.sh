#!/bin/bash
# install_test.sh BUILD: what a user gets from `cmake --install` and from the Debian package, away from the checkout.
set -euxo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The package: its programs do the main job on its own example, and it names the libraries that they load.
cpack --config "$build/CPackConfig.cmake" -B package >/dev/null
dpkg-deb --extract package/warrant_*.deb unpacked
[[ $(dpkg-deb --field package/warrant_*.deb Depends) == *libz3* ]]
example=unpacked/usr/share/doc/warrant/examples/conference.3apl
unpacked/usr/bin/warrant prove "$example" --goal only_if_accepted --out certificates
unpacked/usr/bin/warrant-check "$example" certificates/*.cert

# An installed tree works after a move.
cmake --install "$build" --prefix first >/dev/null
mv first prefix
[[ $(prefix/bin/warrant --version) =~ ^warrant\ [0-9]+\.[0-9]+\.[0-9]+$ ]]

for program in warrant warrant-check; do
  man --warnings --local-file "prefix/share/man/man1/$program.1" >"$program.txt" 2>warnings
  [[ ! -s warnings ]]
done
grep -q -- '--cross-check' warrant.txt
grep -q -- '--verdict' warrant-check.txt

completions() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  # shellcheck source=/dev/null
  source "prefix/share/bash-completion/completions/$1"
  "_${1//-/_}" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}
[[ $(completions warrant pro) == prove ]]
[[ $(completions warrant prove --time) == --timeout ]]
[[ $(completions warrant export --to sm) == 'smv smtlib' ]]
[[ $(completions warrant prove exa) == '' ]]
[[ $(completions warrant-check a.pdl --verdict r) == refuted ]]

cmake -S prefix/share/doc/warrant/examples/api -B client -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
cmake --build client
client/prove_and_check "$example" >answers
grep -q 'accepted: proved only_if_accepted' answers
grep -q 'accepted: refuted terminates' answers
status=0
client/prove_and_check absent.pdl || status=$?
((status == 2))

# The checker alone asks for no solver and no TBB, and compiles nothing of the prover.
cmake -S "$root" -B checker -G Ninja -DWARRANT_CHECKER_ONLY=ON >/dev/null
ninja -C checker -t commands all >steps
grep -q 'checker/check.cpp' steps
if grep -E '^(TBB_DIR|z3_|CVC5|CADICAL)' checker/CMakeCache.txt || grep '/prover/' steps; then exit 1; fi
