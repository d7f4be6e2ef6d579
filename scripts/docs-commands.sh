#!/bin/sh
# Runs each sh block of the manual that calls only zeroset, in a folder that looks like a clone.
set -eu
root=$PWD
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
ln -s "$root/assets" "$root/zeroset" .
PATH=$PWD:$PATH

# The tutorial's reader has saved its last script.
awk '/^```/ { inside = $0 == "```zs"; if (inside) text = ""; next } inside { text = text $0 "\n" } END { printf "%s", text }' "$root/docs/tutorial.md" > cup.zs

# In a block with a prompt, the other lines are output.
awk '
	$0 == "```sh" { inside = 1; text = ""; prompted = 0; next }
	/^```/ { if (inside && text ~ /zeroset / && text !~ /(^|\n|[ =])(go|make|sudo) /) printf "%s", text; inside = 0 }
	inside && sub(/^\$ /, "") { prompted = 1; text = text $0 "\n"; next }
	inside && !prompted { text = text $0 "\n" }
' "$root/README.md" "$root"/docs/*.md "$root"/docs/contributing/*.md > commands.sh
test -s commands.sh
sh -ex commands.sh > /dev/null
