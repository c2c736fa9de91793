# shellcheck shell=bash
# What the scripts share. Sourcing this file moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

out=$PWD/out
mkdir -p "$out/logs"
# scripts/setup puts a Node.js there if the machine's is too old.
PATH=$out/conda/node/bin:$PATH

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Usage: quietly NAME COMMAND...
# Keeps the command's output in out/logs/NAME.log, and shows it only if the command fails.
quietly() {
    local log=$out/logs/$1.log
    shift
    if ! "$@" >"$log" 2>&1; then
        cat "$log" >&2
        fail "this failed: $*"
    fi
}

# Usage: run_stages PREFIX STAGE...
# Runs the function PREFIX_STAGE for each stage, goes on after a failure, and fails at the end if any did.
run_stages() {
    local prefix=$1 stage started status failed=()
    shift
    for stage; do
        declare -F "${prefix}_$stage" >/dev/null || fail "there is no stage \"$stage\"; the top of $0 lists them"
    done
    for stage; do
        echo "== $prefix: $stage"
        started=$SECONDS
        # Bash ignores set -e in anything whose status a condition tests.
        set +e
        (
            set -e
            "${prefix}_$stage"
        )
        status=$?
        set -e
        echo "== $prefix: $stage took $((SECONDS - started)) s"
        ((status == 0)) || failed+=("$stage")
    done
    ((${#failed[@]} == 0)) || fail "failed: ${failed[*]}"
}
