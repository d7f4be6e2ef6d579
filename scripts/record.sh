#!/bin/sh
# Usage: record.sh PROGRAM OUT.gif
# Films the real window on a screen of its own, in real time, while a mug is typed and tried out.
set -eu
program=$1 out=$2
width=1000 height=580

work=$(mktemp -d)
children=
trap 'for child in $children; do kill $child; wait $child || true; done; rm -rf "$work"' EXIT
mkdir "$work/zeroset"
echo "{\"version\": 1, \"theme\": \"dark\", \"width\": $width, \"height\": $height, \"split\": 0.48}" >"$work/zeroset/settings.json"
: >"$work/mug.zs"

Xvfb -displayfd 3 -screen 0 "${width}x${height}x24" 3>"$work/display" 2>/dev/null &
children=$!
until [ -s "$work/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$work/display")
export DISPLAY
XDG_CONFIG_HOME=$work "$program" "$work/mug.zs" &
children="$! $children"
xdotool search --sync --name Zeroset >/dev/null
xdotool sleep 2 mousemove 440 400 click 1

ffmpeg -nostdin -loglevel error -f x11grab -framerate 10 -i "$DISPLAY" -c:v rawvideo "$work/film.nut" &
camera=$!

# line TEXT PAUSE
line() {
	xdotool type --delay 35 -- "$1"
	xdotool key Return sleep "$2"
}
# glide X Y STEPS moves the pointer that far in each step.
glide() {
	for _ in $(seq "$3"); do xdotool mousemove_relative -- "$1" "$2" sleep 0.05; done
}

line 'param r = 36 in 25..50' 0
line 'cylinder(r, 80, round: 2)' 1
xdotool key Up Home
xdotool type --delay 35 'cup = '
xdotool key ctrl+End
line 'grip = torus(22, 5).rotate(x: 90).move(r)' 0
line 'bore = cylinder(r - 3, 80).move(z: 4)' 0
line 'mug = union(cup, grip, round: 4) - bore' 0
line 'mug.color("teal")' 1.5
line 'label = text("Tea", 22).extrude(1.5)' 0
line 'label.wrap(r).color("gold")' 1.5

# The slider, an orbit, a click that finds the handle's line, and a section.
xdotool mousemove 210 502 mousedown 1
glide 5 0 14
glide -5 0 10
xdotool mouseup 1 sleep 1 mousemove 740 300 mousedown 1
glide 4 1 16
xdotool mouseup 1 sleep 1 mousemove 866 270 sleep 0.3 click 1 sleep 2
xdotool key ctrl+shift+x sleep 2.5 key ctrl+s sleep 0.5

kill $camera
wait $camera || true # it reports the signal
ffmpeg -nostdin -loglevel error -y -i "$work/film.nut" \
	-vf 'split[a][b];[a]palettegen=stats_mode=diff[p];[b][p]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle' "$out"
