#!/usr/bin/env bash
# Prints keel.pot: the texts of the engine's own menus, for a game's translators.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C
xgettext --from-code=UTF-8 --language=C++ --add-comments=TRANSLATORS --package-name=Keel --add-location=file -o - \
    --keyword=tr --keyword=tr_in:1c,2 --keyword=tr_plural:1,2 --keyword=tr_plural_in:1c,2,3 \
    --flag=tr:1:no-c-format --flag=tr_in:2:no-c-format {ui,settings,save_menu,online_menu}/*.cpp | grep -v '^"POT-Creation-Date' | sed -n '/^#, fuzzy/,$p'
