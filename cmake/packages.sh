# The Debian 12 packages that each job needs. Sourced by ./run and .ci/run.
# shellcheck shell=bash disable=SC2034

build_packages=(g++ cmake ninja-build pkg-config libz3-dev libcvc5-dev libcadical-dev libtbb-dev libboost1.81-dev
  catch2 libcli11-dev nlohmann-json3-dev libfmt-dev libexpat1-dev libpugixml-dev libutf8proc-dev libssl-dev
  libkainjow-mustache-dev libhowardhinnant-date-dev)
report_packages=(graphviz texlive-latex-base texlive-latex-recommended)
peer_packages=(berkeley-abc spin gcc z3)
test_packages=(python3 swi-prolog-core parallel poppler-utils chromium chromium-driver python3-selenium firefox-esr
  man-db texlive-publishers texlive-latex-extra)
bench_packages=(python3 python3-matplotlib)
fuzz_packages=(clang-16 libclang-rt-16-dev llvm-16)
packaging_packages=(dpkg-dev file)
lint_packages=(git clang-format-16 clang-tidy-16 clang-tools-16 shellcheck flake8 mypy)

# Installs those of the packages that are missing. Without Debian's tools it leaves the build to say what it lacks.
require() {
  command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One broken repository fails the update, though the others may have all that is needed.
  "${apt[@]}" update >&2 </dev/null || true
  "${apt[@]}" install --no-install-recommends "${missing[@]}" >&2 </dev/null ||
    echo "Could not install these packages; going on in case they are here under other names: ${missing[*]}" >&2
}
