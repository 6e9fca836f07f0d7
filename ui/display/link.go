package display

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"mixwell/ui/event"
	"mixwell/ui/job"
)

const (
	// usualBytesPerSecond paces frames of cells, and any others until the link has been measured.
	// It is under three quarters of 1 Mbit/s.
	usualBytesPerSecond = 90_000
	// fewBytes is how much may be written without asking whether it has arrived.
	fewBytes = 2000
	// patience is how long an answer is waited for, before the terminal is taken to give none.
	patience = 10 * time.Second
	// firstPatience is how long images are held back for the first answer.
	firstPatience = 2 * time.Second
	// longestGap is the most that frames are held back for any other reason.
	longestGap = time.Second / 2
	// mostOnTheWay limits the harm of a link that is suddenly slower than it was measured to be.
	mostOnTheWay = 6
	// slowFramesAllowed is how many frames of images in a row may be slow.
	slowFramesAllowed = 3
)

// link spaces frames so that they never queue up on the way to the terminal, where a key's frame
// would have to wait behind them.
//
// After a frame it asks the terminal for its device attributes. The answer comes only once the
// frame has arrived and been drawn, and its delay gives the speed of the link.
type link struct {
	drawnAt     time.Time
	sinceDrawn  batch // what has been written since then
	isUnwritten bool  // that frame has images that are still being encoded

	unasked  batch   // what has been written since the last question
	isAsking bool    // the next question has yet to be written
	asked    []batch // those whose questions have no answer yet, oldest first

	isKnown        bool // the first question has been answered, or waited for long enough
	answers        bool // the terminal does answer
	answeredAt     time.Time
	roundTrip      time.Duration // the least delay of any answer
	bytesPerSecond float64
	restUntil      time.Time
	slowFrames     int // of images, in a row
	hasBeenFast    bool
}

// batch is one or more writes.
type batch struct {
	// frameAt is when its last frame began to be written. Any before that were small.
	frameAt   time.Time
	askedAt   time.Time
	bytes     int
	hasImages bool
}

func (b *batch) add(w write) {
	if w.asks {
		b.askedAt = w.at
	}
	if !w.asks || b.bytes == 0 {
		b.frameAt = w.at
	}
	b.bytes += w.bytes
	b.hasImages = b.hasImages || w.hasImages
}

func (l *link) drew(hasNewImage bool) {
	if len(l.asked) > 0 && time.Since(l.asked[0].askedAt) >= patience {
		l.answers = false
		l.asked = l.asked[:1]
	}
	l.drawnAt = time.Now()
	l.sinceDrawn = batch{}
	l.isUnwritten = hasNewImage
}

func (l *link) update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tea.ImageSupportMsg: // Bubble Tea's own question has been answered, or given up
		if !l.isKnown && !l.isAsking && len(l.asked) == 0 {
			l.unasked = batch{}
			return event.All{l.ask(), job.Timer{Wait: firstPatience, Then: waitedEnough{}}}
		}
	case waitedEnough:
		return l.becomeKnown()
	case write:
		l.takeWrite(msg)
		return l.askIfDue()
	case uv.PrimaryDeviceAttributesEvent:
		if len(l.asked) > 0 {
			l.measure(l.asked[0])
			l.asked = l.asked[1:]
			return event.All{l.askIfDue(), l.becomeKnown()}
		}
	}
	return nil
}

func (l *link) takeWrite(w write) {
	if w.opensScreen { // answers that came while the program was suspended are lost
		l.asked = nil
		l.unasked = batch{}
	}
	l.isUnwritten = l.isUnwritten && !w.hasImages
	l.sinceDrawn.add(w)
	l.unasked.add(w)
	if w.asks && l.isAsking {
		l.asked = append(l.asked, l.unasked)
		l.unasked = batch{}
		l.isAsking = false
	}
}

type (
	// waitedEnough is the timer's message that the first answer may never come.
	waitedEnough struct{}
	// linkKnown is the message that the terminal has answered, or been taken not to.
	linkKnown struct{}
)

func (l *link) becomeKnown() tea.Msg {
	if l.isKnown {
		return nil
	}
	l.isKnown = true
	return linkKnown{}
}

func (l *link) askIfDue() tea.Msg {
	if l.answers && !l.isAsking && (l.unasked.bytes >= fewBytes || l.unasked.hasImages) {
		return l.ask()
	}
	return nil
}

func (l *link) ask() tea.Msg {
	l.isAsking = true
	return tea.Raw(ansi.RequestPrimaryDeviceAttributes)
}

// measure takes the answer that a batch has arrived.
func (l *link) measure(arrived batch) {
	const (
		shortest           = 5 * time.Millisecond // timers are no better than this
		slowFrame          = 150 * time.Millisecond
		slowBytesPerSecond = 250_000 // above this, a slow frame is merely a large one
	)
	now := time.Now()
	if delay := now.Sub(arrived.askedAt); l.roundTrip == 0 || delay < l.roundTrip {
		l.roundTrip = delay
	}
	l.answers = true
	// It cannot have begun to arrive until the batch before it had.
	took := max(min(now.Sub(arrived.frameAt)-l.roundTrip, now.Sub(l.answeredAt)), shortest)
	l.answeredAt = now
	l.bytesPerSecond = float64(arrived.bytes) / took.Seconds()
	l.restUntil = now.Add(min(took/2, longestGap))

	switch isSlow := took > slowFrame && l.bytesPerSecond < slowBytesPerSecond; {
	case !arrived.hasImages:
	case !isSlow:
		l.slowFrames = 0
		l.hasBeenFast = true
	case took > time.Second && !l.hasBeenFast: // on a link that has, it may be only a hiccup
		l.slowFrames += slowFramesAllowed
	default:
		l.slowFrames++
	}
}

// tooSlowForImages reports whether frames of images have been taking too long to arrive.
func (l *link) tooSlowForImages() bool { return l.slowFrames >= slowFramesAllowed }

// wait returns how long it is until a frame may be drawn, or until that is worth asking again.
func (l *link) wait(urgent bool) time.Duration {
	sinceDrawn := time.Since(l.drawnAt)
	isEncoding := l.isUnwritten && sinceDrawn < longestGap
	isQueued := l.isFull(urgent) && sinceDrawn < patience
	if isEncoding && !urgent || isQueued {
		return job.FrameTime
	}
	if urgent {
		return 0
	}
	gap := job.FrameTime * 9 / 10 // a little less, so that a frame is ready for each tick
	timeToSend := time.Duration(l.sinceDrawn.bytes) * time.Second / usualBytesPerSecond
	switch {
	case !l.sinceDrawn.hasImages:
		gap = max(gap, min(timeToSend, longestGap))
	case !l.answers:
		gap = max(gap, timeToSend)
	default: // keys wait while images are encoded, so that may take only half of the time
		encoding := l.sinceDrawn.frameAt.Sub(l.drawnAt)
		gap = max(gap, min(2*encoding, longestGap))
	}
	return max(gap-sinceDrawn, time.Until(l.restUntil))
}

// isFull reports whether another frame would have to queue. An urgent one may, behind one other.
func (l *link) isFull(urgent bool) bool {
	batches := slices.Clone(l.asked)
	if l.isAsking {
		batches = append(batches, l.unasked)
	}
	if !l.answers || urgent && len(batches) <= 1 {
		return false
	}
	onTheWay := 0
	for _, b := range batches {
		onTheWay += b.bytes
	}
	// A long link holds several frames at once with none of them waiting.
	holds := l.bytesPerSecond * l.roundTrip.Seconds()
	return float64(onTheWay) > holds || len(batches) >= mostOnTheWay
}
