//go:build linux

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

var soak = flag.Duration("soak", 0, "how long TestSoak presses random keys")

// peakMegabytes is the most memory that the program has held.
func (s session) peakMegabytes() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Cmd.Process.Pid))
	match := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)
	if match == nil {
		text, _ := s.Text()
		s.t.Fatalf("the program has ended:\n%s", text)
	}
	kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
	return kilobytes / 1024
}

// TestSoak runs flat out under random keys and resizes. GOFLAGS=-race builds the program with the race detector.
func TestSoak(t *testing.T) {
	if *soak == 0 {
		t.Skip("-soak is not given")
	}
	keys := strings.Split("\x1b[A \x1b[B \x1b[C \x1b[D r R f b z g h v V \t \t x a j k c C ? s t", " ")
	s, random := start(t, "exec mixwell --speed max", "GORACE=halt_on_error=1"), rand.New(rand.NewPCG(1, 1))
	s.await("draws")
	for began := time.Now(); time.Since(began) < *soak; time.Sleep(time.Duration(random.ExpFloat64() * float64(80*time.Millisecond))) {
		switch key := keys[random.IntN(len(keys))]; {
		case random.IntN(8) == 0:
			_ = s.Resize(1+random.IntN(300), 1+random.IntN(80))
		case key == "s" || key == "t":
			s.press(key + strings.Repeat("k", 15) + strings.Repeat("j", random.IntN(15)) + "\r")
		case key == "\x1b[C" || key == "\x1b[D":
			s.press(strings.Repeat(key, 1+random.IntN(5)) + " ")
		default:
			s.press(key)
		}
		s.peakMegabytes()
	}
	_ = s.Resize(120, 36)
	s.press("??")
	s.press("tgamma\r")
	s.await(`(?m)^ mixwell  Gamma(.*\n){35}.*q quit`)
	t.Logf("peak memory %.0f MB", s.peakMegabytes())
	s.press("q")
	s.ends(0)
}

// BenchmarkTerminal measures the real program: its output, its memory, and the time from a key to its effect on screen.
func BenchmarkTerminal(b *testing.B) {
	for name, flags := range map[string]string{
		"opening": "", "flat-out": "--speed max", "8-chains": "--speed max --chains 8 --target banana --view joint",
		"64-chains":       "--speed max --chains 64 --target 'gaussian(dim=100)' --sampler nuts",
		"10000-variables": "--speed max --target 'gaussian(dim=10000)' --sampler nuts",
	} {
		b.Run(name, func(b *testing.B) {
			s := start(b, "exec mixwell "+flags)
			s.await("draws")
			began, waited := time.Now(), time.Duration(0)
			for b.Loop() {
				time.Sleep(2 * time.Second)
				pressed := time.Now()
				s.press("?")
				s.await("Keys")
				waited += time.Since(pressed)
				s.press("?")
			}
			_, received := s.Text()
			b.ReportMetric(float64(waited.Milliseconds())/float64(b.N), "ms/key")
			b.ReportMetric(float64(received)*8/1000/time.Since(began).Seconds(), "kbit/s")
			b.ReportMetric(s.peakMegabytes(), "MB")
		})
	}
}
