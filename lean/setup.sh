#!/bin/bash
# Finds or installs Lean, builds the package, and then runs the arguments, if any, in the package's environment:
#
#   lean/setup.sh                       build
#   lean/setup.sh lean theorems.lean    check a file; the same as `lake env lean` in this folder
#   lean/setup.sh --installed           only say, by the exit status, whether Lean is there
set -euo pipefail

package=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
version=$(sed 's/.*:v//' "$package/lean-toolchain")
prefix=${WARRANT_LEAN:-${XDG_CACHE_HOME:-$HOME/.cache}/warrant/lean-$version}

if [[ -z ${WARRANT_LEAN:-} && ! -x $prefix/bin/lake ]] &&
  [[ $(cd "$package" && lake --version 2>/dev/null) == *"Lean version $version"* ]]; then
  prefix=$(cd "$package" && lean --print-prefix)
fi

install_lean() {
  if ! command -v micromamba >/dev/null; then
    echo "Lean $version is missing. Install micromamba, with which this script fetches it, or set WARRANT_LEAN to its folder." >&2
    exit 2
  fi
  echo "Installing Lean $version (3.7 GB) in $prefix" >&2
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "lean4=$version" >&2
}

# Lean's folder may hold a C compiler too, so it is on the path of these commands only.
lake() { PATH=$prefix/bin:$PATH "$prefix/bin/lake" --dir "$package" "$@"; }

if [[ ${1:-} == --installed ]]; then
  exec test -x "$prefix/bin/lake"
fi

[[ -x $prefix/bin/lake ]] || install_lean
lake build --quiet >&2
if (($# > 0)); then
  WARRANT=${WARRANT:-${WARRANT_BUILD:-$package/../build}/bin/warrant} lake env "$@"
fi
