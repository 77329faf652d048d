#!/usr/bin/env bash
# Usage: scripts/build.sh TARGET [CMAKE_OPTION...]    Builds in $BUILD_DIR, by default build/.
set -euo pipefail
cd "$(dirname "$0")/.."

build=${BUILD_DIR:-build}
cmake -S . -B "$build" --log-level=WARNING "${@:2}"
cmake --build "$build" --parallel "$(nproc)" --target "$1"
