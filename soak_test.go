//go:build linux

package main

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"mixwell/internal/ptytest"
	"mixwell/internal/words"
)

var (
	soak     = flag.Duration("soak", 0, "how long TestSoak presses random keys")
	soakSeed = flag.Uint64("soak-seed", 1, "the seed of those keys")
)

var peakMemoryLine = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// peakMegabytes returns the most memory that the program has held. It fails the test if the
// program has ended.
func (s session) peakMegabytes() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Cmd.Process.Pid))
	match := peakMemoryLine.FindSubmatch(status)
	if match == nil {
		text, _ := s.Text()
		s.t.Fatalf("the program has ended:\n%s", text)
	}
	kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
	return kilobytes / 1024
}

// soakKeys are pressed with equal chances. Tab is listed twice, so that the view changes often.
var soakKeys = []string{
	"I", "(", ")", "%", "T", ",", ".", "=", "P", "S", "B", "D", "y", "X", "Y",
	keyUp, keyDown, keyRight, keyLeft, "r", "R", "f", "b", "z", "g", "h", "v", "V",
	keyTab, keyTab, "x", "a", "j", "k", "c", "C", "?", "s", "t",
	"d", "o", "l", "L", "{", "}", "G", "H", "A", "1", "2", "6", "7", "8", "9",
}

// gestureAtRandom returns a click, a drag or a turn of the wheel.
func gestureAtRandom(random *rand.Rand) string {
	x, y := random.IntN(startWidth), random.IntN(startHeight)
	toX, toY := random.IntN(startWidth), random.IntN(startHeight)
	gestures := []string{
		ptytest.MousePress(x, y) + ptytest.MouseRelease(x, y),
		ptytest.MousePress(x, y) + ptytest.MouseDrag(toX, toY) + ptytest.MouseRelease(toX, toY),
		ptytest.WheelUp(x, y),
		ptytest.WheelDown(x, y),
	}
	return gestures[random.IntN(len(gestures))]
}

// actAtRandom presses a key, uses the mouse or resizes the terminal.
func (s session) actAtRandom(random *rand.Rand, keys []string) {
	key := keys[random.IntN(len(keys))]
	if random.IntN(8) == 0 {
		s.resize(1+random.IntN(300), 1+random.IntN(80))
		return
	}
	if random.IntN(4) == 0 {
		s.press(gestureAtRandom(random))
		return
	}
	switch key {
	case "s", "t": // these open a list, so go to its top and then choose an item
		const longestList = 15
		toTop := strings.Repeat("k", longestList)
		toItem := strings.Repeat("j", random.IntN(longestList))
		s.press(key + toTop + toItem + keyEnter)
	case "%", "=": // these ask for a number
		s.press(fmt.Sprint(key, 1+random.IntN(99), keyEnter))
	case keyRight, keyLeft: // stepping pauses the run, so resume it afterwards
		s.press(strings.Repeat(key, 1+random.IntN(5)) + keySpace)
	default:
		s.press(key)
	}
}

// TestSoak runs the program at full speed under random keys, gestures and resizes.
// With GOFLAGS=-race, the program is built with the race detector.
func TestSoak(t *testing.T) {
	if *soak == 0 {
		t.Skip("-soak is not given")
	}
	examples, err := filepath.Abs("examples")
	if err != nil {
		t.Fatal(err)
	}
	data := " --data " + words.Quoted(filepath.Join(examples, "schools.csv"))
	model := " --model " + words.Quoted(filepath.Join(examples, "schools-centred.model")) + data
	growingFile := "mixwell sample" + model + " --draws 100 --out b.csv 2>/dev/null; " +
		"mixwell sample" + model + " --draws 3000 2>/dev/null | " +
		"while read -r row; do echo \"$row\"; done > a.csv & "
	// Another target would end the model's scene, and files have no lists to choose from.
	without := func(unwanted ...string) []string {
		isUnwanted := func(key string) bool { return slices.Contains(unwanted, key) }
		return slices.DeleteFunc(slices.Clone(soakKeys), isUnwanted)
	}
	const race = "exec mixwell compare --speed max --target banana --sampler mh,nuts,ensemble"
	const watch = "exec mixwell watch a.csv --against b.csv --derive 'p = mu > tau'"
	scenes := []struct {
		name, command string
		keys          []string
	}{
		{"targets", "exec mixwell --speed max", soakKeys},
		{"model", "exec mixwell --speed max" + model, append(without("t"), "<", ">")},
		{"race", race, without("t", "s", "%", "=")},
		{"files", growingFile + watch, append(without("t", "s"), "<", ">")},
	}
	terminals := map[string]ptytest.Kind{
		"cells": {},
		"sixel": ptytest.XTerm,
		"kitty": ptytest.Kitty,
	}
	share := *soak / time.Duration(len(scenes)*len(terminals))
	for _, scene := range scenes {
		for name, terminal := range terminals {
			t.Run(scene.name+"/"+name, func(t *testing.T) {
				s := startOn(t, terminal, scene.command, "GORACE=halt_on_error=1")
				s.soakFor(share, scene.keys)
			})
		}
	}
}

func (s session) soakFor(duration time.Duration, keys []string) {
	const meanPause = 80 * time.Millisecond
	random := rand.New(rand.NewPCG(*soakSeed, uint64(crc32.ChecksumIEEE([]byte(s.t.Name())))))
	s.await("draws")
	deadline := time.Now().Add(duration)
	for time.Now().Before(deadline) {
		s.actAtRandom(random, keys)
		s.peakMegabytes() // checks that the program is still running
		time.Sleep(time.Duration(random.ExpFloat64() * float64(meanPause)))
	}

	// The program must still take keys, and draw a whole screen.
	s.resize(startWidth, startHeight)
	s.press(keyEnter + "1") // out of any list or help
	s.await(fmt.Sprintf(`(?m)^ mixwell  (.*\n){%d}.*q quit`, startHeight-1))
	s.t.Logf("peak memory %.0f MB", s.peakMegabytes())
	s.press("q")
	s.awaitExit(0)
}

// BenchmarkTerminal measures the real program: its rate of output, its memory, and the time from
// a key to its effect on the screen.
func BenchmarkTerminal(b *testing.B) {
	const eightChains = "--speed max --chains 8 --target banana --view joint"
	const manyChains = "--speed max --chains 64 --target 'gaussian(dim=100)' --sampler nuts"
	slowLink := ptytest.XTerm
	slowLink.BytesPerSecond = 125_000
	for name, test := range map[string]struct {
		flags string
		kind  ptytest.Kind
	}{
		"opening":         {},
		"flat-out":        {flags: "--speed max"},
		"8-chains":        {flags: eightChains},
		"64-chains":       {flags: manyChains},
		"10000-variables": {flags: "--speed max --target 'gaussian(dim=10000)' --sampler nuts"},
		"kitty/opening":   {kind: ptytest.Kitty},
		"kitty/flat-out":  {kind: ptytest.Kitty, flags: "--speed max"},
		"kitty/8-chains":  {kind: ptytest.Kitty, flags: eightChains},
		"sixel/opening":   {kind: ptytest.XTerm},
		"sixel/flat-out":  {kind: ptytest.XTerm, flags: "--speed max"},
		"sixel/1Mbit":     {kind: slowLink, flags: "--speed max"},
	} {
		b.Run(name, func(b *testing.B) {
			s := startOn(b, test.kind, "exec mixwell "+test.flags)
			s.await("draws")
			began := time.Now()
			var waited time.Duration
			for b.Loop() {
				time.Sleep(2 * time.Second)
				pressed := time.Now()
				s.press("?")
				s.await("Keys")
				waited += time.Since(pressed)
				s.press("?")
			}
			_, received := s.Text()
			kilobits := float64(received) * 8 / 1000
			b.ReportMetric(float64(waited.Milliseconds())/float64(b.N), "ms/key")
			b.ReportMetric(kilobits/time.Since(began).Seconds(), "kbit/s")
			b.ReportMetric(s.peakMegabytes(), "MB")
		})
	}
}
