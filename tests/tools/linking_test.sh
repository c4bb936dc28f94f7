#!/usr/bin/env bash
# linking_test.sh NM PROGRAM_WITHOUT_TOOLS PROGRAM_WITH_TOOLS
set -euo pipefail
without=$("$1" "$2")
with=$("$1" "$3")
grep -q ImGui <<<"$with" || { echo "$3 has no ImGui symbol, so this test can see nothing"; exit 1; }
if grep -E 'ImGui|ImDraw|DevTools' <<<"$without"; then
    echo "$2 links the tools"
    exit 1
fi
