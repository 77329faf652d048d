#!/usr/bin/env bash
# Checks the format and style of all code. clang-tidy needs a configured $BUILD_DIR, by default build/.
set -euo pipefail
cd "$(dirname "$0")/.."

build=${BUILD_DIR:-build}
tools=$build/lint/bin
scripts/packages.sh lint
if [[ ! -x $tools/mypy ]]; then
  /usr/bin/python3 -m venv "$build/lint"
  "$tools/pip" install --quiet mypy==2.5.0 ruff==0.17.8
fi

git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format-14 --dry-run --Werror
git ls-files -z '*.sh' '*.sbatch' .ci/run | xargs -0 shellcheck
"$tools/ruff" check
"$tools/ruff" format --check
"$tools/mypy" --strict scripts
# One vector target is enough: the others compile the same lines.
git ls-files -z '*.cpp' | xargs -0 -n 1 -P "$(nproc)" clang-tidy-16 -p "$build" --quiet \
  --extra-arg=-DHWY_COMPILE_ONLY_STATIC --extra-arg=-mssse3 --extra-arg=-fno-caret-diagnostics
