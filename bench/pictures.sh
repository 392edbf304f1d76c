#!/usr/bin/env bash
# How long pictures take to draw, and how fast a headless Chromium with no GPU plays the pages.
# Run scripts/build first.
# shellcheck disable=SC2016 # $ is also JavaScript
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/draw/browser.sh
source "$root/tests/draw/browser.sh"

# Steps a round in every frame, for up to 120 frames from the middle of a long run.
frames_a_second='(async (slider, step) => {
    const frames = Math.min(120, slider.max), frame = () => new Promise(requestAnimationFrame);
    slider.value = (slider.max - frames) >> 1;
    slider.dispatchEvent(new Event("input"));
    await frame();
    await frame();
    const start = performance.now();
    for (let i = 0; i < frames; i++) {
        step.click();
        await frame();
    }
    return Math.round(1000 * frames / (performance.now() - start));
})($("#frame"), $("#step"))'

# row FILE ARGUMENT...
row() {
    local file=$1 start=$EPOCHREALTIME seconds
    shift
    roundel "$@" -o "$file" >/dev/null
    seconds=$(awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print end - start }')
    value=
    if [[ $file == *.html ]]; then
        open_page "$file"
        evaluate "$frames_a_second"
    fi
    printf '| `roundel %s` | %s | %.2f | %d | %s |\n' "$*" "${file#*.}" "$seconds" \
        $(($(wc -c <"$file") / 1024)) "$value"
}

browser_start
echo "| Command | File | Seconds | KiB | Frames a second (at most 60) |"
echo "| --- | --- | ---: | ---: | ---: |"
row tree.svg draw 32x32
row tree.svg draw 128x128
row small.html draw 16x16
row torus.html draw 32x32
row layers.html draw 8x8x8
row mesh.html draw mesh:32x32
row few.html elect --nodes 100
row many.html elect --nodes 4096
