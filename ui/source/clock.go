package source

import (
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
)

// speeds are those that the keys choose from.
var speeds = []float64{0.5, 1, 2, 5, 10, 20, 60, 200, 1000, 5000, 20_000, 100_000, 1e6, math.Inf(1)}

// clock turns time into a number of draws that are due. For a race, they are evaluations.
type clock struct {
	chosenSpeed float64        // zero until the user chooses one
	risingSpeed func() float64 // the speed that suits this moment of the run, until then
	haste       float64        // multiplies the rising speed; ] raises it in a scene
	// isScene is set in a lesson, and for a run that opens paused with an end planned.
	// It keeps the speed rising until the user slows it, so that the end is reached.
	isScene bool
	paused  bool
	mayLag  bool // even the rising speed may be out of reach
	// hurries is set during a warm-up that is not to be held to a slow chosen speed.
	hurries bool

	owed    float64 // draws that are due
	ticking bool    // a tick is on its way, so no other may be started
	meter   speedMeter
}

// tick is the timer's message that time has passed.
type tick struct {
	clock *clock
	since time.Time
}

// newClock takes the planned length of the run, which is zero if there is none.
func newClock(options Options, length int, risingSpeed func() float64) *clock {
	return &clock{
		chosenSpeed: options.Speed,
		risingSpeed: risingSpeed,
		haste:       1,
		isScene:     options.InLesson || options.Paused && length > 0,
		paused:      options.Paused,
	}
}

// riseToReach returns by how much each draw should raise the speed. That is the usual rise,
// or whatever brings a scene of some length to its end while a class will still watch.
func (c *clock) riseToReach(length int, usual float64) float64 {
	const seconds = 25
	if !c.isScene || length == 0 {
		return usual
	}
	return max(usual, math.Log(float64(length))/seconds) // the run grows exponentially
}

func (c *clock) isRising() bool { return c.chosenSpeed == 0 }

// rushesWarmup reports whether warm-up goes faster than the draws that follow it will.
func (c *clock) rushesWarmup() bool { return c.isRising() || c.hurries }

func (c *clock) isFlatOut() bool { return math.IsInf(c.chosenSpeed, 1) }

func (c *clock) speed() float64 {
	switch {
	case c.isRising():
		return c.haste * c.risingSpeed()
	case c.hurries:
		return max(c.chosenSpeed, c.risingSpeed())
	}
	return c.chosenSpeed
}

// due returns the number of draws to make now.
func (c *clock) due() int {
	if c.isFlatOut() && !c.paused {
		return math.MaxInt32
	}
	return int(c.owed)
}

// spend notes that n draws are being made.
func (c *clock) spend(n int) {
	c.owed = max(c.owed-float64(n), 0)
	c.meter.add(n)
}

// nextTick returns the timer to start now, or nil.
func (c *clock) nextTick() tea.Msg {
	if c.ticking || c.paused || c.isFlatOut() {
		return nil
	}
	c.ticking = true
	return job.Timer{Wait: job.FrameTime, Then: tick{clock: c, since: time.Now()}}
}

// advance adds the draws that have come due during a tick.
func (c *clock) advance(t tick) {
	if t.clock != c {
		return
	}
	c.ticking = false
	if c.paused || c.isFlatOut() {
		return
	}
	// Time that is lost to a slow model or a suspended program is not made up for.
	const backlogSeconds = 0.2
	speed := c.speed()
	seconds := min(time.Since(t.since).Seconds(), backlogSeconds)
	mostOwed := max(speed*backlogSeconds, 1, c.owed)
	c.owed = min(c.owed+speed*seconds, mostOwed)
}

// dropBacklog forgets all but one of the draws that were due at an earlier speed.
func (c *clock) dropBacklog() { c.owed = min(c.owed, 1) }

// stopRising fixes the speed near where it is, now that the user has taken over.
// It does nothing during warm-up, whose speed would not suit what follows.
func (c *clock) stopRising(record *draws.Record) {
	first := &record.Chains[0]
	if c.isRising() && !c.isScene && first.Len >= first.Warmup {
		i, _ := slices.BinarySearch(speeds, c.speed()*0.7)
		c.chosenSpeed = speeds[i]
	}
}

func (c *clock) setPaused(paused bool) {
	if paused != c.paused {
		c.owed = 0
		c.meter = speedMeter{}
	}
	c.paused = paused
}

// keys returns the keys for pausing and for the speed.
func (c *clock) keys(record *draws.Record) []keys.Binding {
	togglePause := func() tea.Msg {
		if !c.paused {
			c.stopRising(record)
		}
		c.setPaused(!c.paused)
		return event.Refresh{} // a running estimate may be a few draws behind
	}
	speed := keys.Pair("]", "[", "slower, faster", c.changeSpeed).WithHint("speed")
	speed.Label = "[]"
	pause := keys.Key("space", "pause, resume", togglePause).WithHint("pause")
	if c.paused {
		pause.Hint = "resume"
	}
	return []keys.Binding{pause, speed}
}

func (c *clock) changeSpeed(direction int) tea.Msg {
	const hasteByKey, mostHaste = 3, 100
	if direction > 0 && c.isScene && c.isRising() && c.haste < mostHaste {
		c.haste *= hasteByKey
		return nil
	}
	// If the speed is not in the list, the search gives the next one up.
	i, listed := slices.BinarySearch(speeds, c.speed())
	if listed || direction < 0 {
		i += direction
	}
	c.chosenSpeed = speeds[max(0, min(i, len(speeds)-1))]
	c.hurries = false
	c.meter = speedMeter{}
	c.dropBacklog()
	return nil
}

// state words the speed, in the given unit. Where the chosen speed
// is flat out or out of reach, it gives the speed that was reached.
func (c *clock) state(unit string) string {
	speed := c.speed()
	reached := c.meter.reached
	outOfReach := (c.mayLag || !c.isRising()) && reached > 0 && reached < speed/2
	if c.isFlatOut() || outOfReach {
		speed = reached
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

// speedMeter measures the speed that is reached, over each half second.
type speedMeter struct {
	count   int
	since   time.Time
	reached float64 // zero until it is known
}

func (m *speedMeter) add(n int) {
	if m.since.IsZero() {
		m.since = time.Now()
		return
	}
	m.count += n
	if elapsed := time.Since(m.since); elapsed > time.Second/2 {
		*m = speedMeter{since: time.Now(), reached: float64(m.count) / elapsed.Seconds()}
	}
}
