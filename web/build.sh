#!/usr/bin/env bash
# web/build.sh [TARGET...] installs what is missing, and builds the npm package into web/dist. The arguments are further
# targets of web/CMakeLists.txt.
set -euo pipefail

web=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(dirname "$web")
build=$root/build/web
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

if ! command -v npm >/dev/null; then
    say "the web build needs Node.js 20.19 or later, with npm: see https://nodejs.org"
    exit 1
fi
install_debian cmake ninja-build || say "going on with what is installed"
install_conda "$root/.deps/emscripten" "$web/emscripten-packages.txt"
install_conda "$root/.deps/binaryen" "$web/binaryen-packages.txt"
if [[ ! $web/node_modules/.package-lock.json -nt $web/package-lock.json ]]; then
    say "installing the Node packages into $web/node_modules"
    npm ci --prefix "$web" --no-audit --no-fund --loglevel=error >&2
fi

(
    export PATH=$root/.deps/emscripten/bin:$PATH EM_BINARYEN_ROOT=$root/.deps/binaryen
    [[ -f $build/build.ninja ]] || emcmake cmake -S "$web" -B "$build" -G Ninja --log-level=WARNING >/dev/null
    ninja -C "$build" -j "$(job_count)" gambol described "$@" >&2
)
npm run --prefix "$web" --silent build >&2
