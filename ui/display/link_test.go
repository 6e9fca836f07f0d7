package display

import (
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
)

// wire is a link to a terminal, as it really is.
type wire struct {
	bytesPerSecond int
	roundTrip      time.Duration
}

// run sends frames of images for ten seconds, as fast as the link lets it.
// It returns the link, the number of frames, and the longest that one waited behind others.
func (w wire) run(frameBytes int) (l *link, frames int, longestQueue time.Duration) {
	l = new(link)
	var freeAt time.Time    // when all that has been written will have been sent
	var answers []time.Time // when those that are on their way will come
	update := func(msg tea.Msg) {
		l.update(msg)
		if l.isAsking {
			l.update(write{at: time.Now(), bytes: 3, asks: true})
			answers = append(answers, time.Now().Add(max(time.Until(freeAt), 0)+w.roundTrip))
		}
	}
	update(tea.ImageSupportMsg{})
	for range 10_000 {
		time.Sleep(time.Millisecond)
		for len(answers) > 0 && !time.Now().Before(answers[0]) {
			answers = answers[1:]
			update(uv.PrimaryDeviceAttributesEvent{})
		}
		if !l.isKnown || l.wait(false) > 0 {
			continue
		}
		frames++
		queue := max(time.Until(freeAt), 0)
		longestQueue = max(longestQueue, queue)
		sending := time.Second * time.Duration(frameBytes) / time.Duration(w.bytesPerSecond)
		freeAt = time.Now().Add(queue + sending)
		l.drew(true)
		update(write{at: time.Now(), bytes: frameBytes, hasImages: true})
	}
	return l, frames, longestQueue
}

func TestFramesSuitTheLink(t *testing.T) {
	const frameBytes = 40_000
	for _, test := range []struct {
		name         string
		wire         wire
		fewestFrames int
		tooSlow      bool
	}{
		{"local", wire{50e6, time.Millisecond}, 290, false},
		{"fast and far", wire{10e6, 150 * time.Millisecond}, 200, false},
		{"5 Mbit/s", wire{625e3, 30 * time.Millisecond}, 60, false},
		{"1 Mbit/s", wire{125e3, 30 * time.Millisecond}, 15, true},
		{"a modem", wire{7e3, 200 * time.Millisecond}, 1, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			l, frames, longestQueue := test.wire.run(frameBytes)
			isPrompt := longestQueue < 50*time.Millisecond
			if frames < test.fewestFrames || !isPrompt || l.tooSlowForImages() != test.tooSlow {
				t.Errorf("%s: %d frames, a queue of %v, and too slow is %v",
					test.name, frames, longestQueue, l.tooSlowForImages())
			}
		})
	}
}

func TestATerminalThatStopsAnsweringStillGetsFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, _, _ := wire{50e6, time.Millisecond}.run(40_000)
		frames := 0
		for range 30_000 {
			time.Sleep(time.Millisecond)
			if l.wait(false) <= 0 {
				frames++
				l.drew(false)
				l.update(write{at: time.Now(), bytes: 3000, asks: l.isAsking})
			}
		}
		if frames < 500 {
			t.Errorf("%d frames in 30 s", frames)
		}
	})
}

func TestNeitherIdlenessNorAHiccupMakesALinkSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, _, _ := wire{50e6, time.Millisecond}.run(40_000)
		for range l.asked {
			l.update(uv.PrimaryDeviceAttributesEvent{})
		}
		for _, delay := range []time.Duration{5 * time.Second, 0, 0, 0} {
			l.update(write{at: time.Now(), bytes: 20})
			time.Sleep(time.Minute)
			l.update(write{at: time.Now(), bytes: 40_000, hasImages: true})
			l.update(write{at: time.Now(), bytes: 3, asks: true})
			time.Sleep(delay + time.Millisecond)
			l.update(uv.PrimaryDeviceAttributesEvent{})
			if l.tooSlowForImages() {
				t.Fatalf("after a delay of %v it is too slow", delay)
			}
		}
	})
}
