package ui

import (
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/words"
)

const frameTime = time.Second / 30

var speeds = []float64{1, 2, 5, 10, 20, 60, 200, 1000, 5000, 20_000, 100_000, 1e6, math.Inf(1)}

// clock turns time into a number of draws that are due.
type clock struct {
	speed   float64 // zero leaves it to the source
	paused  bool
	owed    float64
	ticking bool // so that there is never more than one tick on its way

	// The speed that was reached, for when it is flat out or cannot keep up.
	counted   int
	countFrom time.Time
	reached   float64
}

func (m *Model) speed() float64 {
	if m.clock.speed > 0 {
		return m.clock.speed
	}
	return m.source.rate()
}

// due returns the number of draws to make now.
func (c *clock) due() int {
	if math.IsInf(c.speed, 1) && !c.paused {
		return math.MaxInt32
	}
	return int(c.owed)
}

// spend notes that n draws are being made.
func (c *clock) spend(n int) {
	c.owed, c.counted = max(c.owed-float64(n), 0), c.counted+n
	if elapsed := time.Since(c.countFrom); elapsed > time.Second/2 {
		if c.reached = float64(c.counted) / elapsed.Seconds(); c.countFrom.IsZero() {
			c.reached = 0
		}
		c.counted, c.countFrom = 0, time.Now()
	}
}

func (m *Model) tick() tea.Cmd {
	c := &m.clock
	if c.ticking || c.paused || math.IsInf(c.speed, 1) || m.source.rate() == 0 {
		return nil
	}
	c.ticking = true
	began := time.Now()
	return after(frameTime, func() tea.Cmd {
		if c.ticking = false; c.paused || math.IsInf(c.speed, 1) {
			return nil
		}
		// Time lost to a slow model or a suspended program is not made up for.
		const backlog = 0.2
		speed := m.speed()
		c.owed = min(c.owed+speed*min(time.Since(began).Seconds(), backlog), max(speed*backlog, 1, c.owed))
		if m.reveal < 1 {
			m.reveal, m.screen.stale = min(m.reveal+1.5*speed*frameTime.Seconds(), 1), true
		}
		return nil
	})
}

// hold fixes the speed where it is: it rises by itself only until the user takes over.
func (m *Model) hold() {
	if m.clock.speed == 0 && !m.warming() {
		i, _ := slices.BinarySearch(speeds, m.speed()*0.7)
		m.clock.speed = speeds[i]
	}
}

func (m *Model) warming() bool {
	return m.record != nil && m.record.Chains[0].Len < m.record.Chains[0].Warmup
}

func (m *Model) pause(paused bool) {
	c := &m.clock
	if paused != c.paused {
		c.owed, c.counted, c.countFrom, c.reached = 0, 0, time.Time{}, 0
	}
	c.paused, m.reveal, m.slow, m.screen.stale = paused, 1, true, true
}

func (m *Model) clockBindings() []binding {
	return []binding{
		bind("space", "pause", "pause, resume", func(int) tea.Cmd {
			if !m.clock.paused && m.course == nil { // a lesson's scene has to reach its end
				m.hold()
			}
			m.pause(!m.clock.paused)
			return nil
		}, "space"),
		bindPair("[]", "speed", "slower, faster", func(direction int) tea.Cmd {
			i, exact := slices.BinarySearch(speeds, m.speed())
			if exact || direction < 0 {
				i += direction
			}
			m.clock.speed, m.clock.reached, m.clock.countFrom = speeds[max(0, min(i, len(speeds)-1))], 0, time.Time{}
			m.clock.owed = min(m.clock.owed, 1)
			return nil
		}, "]", "["),
	}
}

// clockState words the speed, in the given unit.
func (m *Model) clockState(unit string) string {
	c, speed := &m.clock, m.speed()
	if math.IsInf(speed, 1) || c.reached > 0 && c.reached < speed/2 && c.speed > 0 {
		speed = c.reached
	}
	figure := words.Roughly(speed)
	switch {
	case c.paused:
		return "‖ paused"
	case speed == 0:
		return "▶ flat out"
	case speed == 1:
		return "▶ 1 " + unit + "/s"
	case speed < 1:
		figure = words.Number(speed, 2)
	case speed >= 1e6:
		figure = words.Number(speed/1e6, 2) + "M"
	}
	return "▶ " + figure + " " + unit + "s/s"
}
