package ptytest

import (
	"bytes"
	"io"
	"sync/atomic"
	"time"
)

const (
	maxPackets      = 1 << 16 // that can wait in a link before the sender has to wait too
	piecesPerSecond = 200     // how often a slow link delivers
)

// link carries bytes one way, as ssh does: it accepts them at once, and delivers them in order at
// its own speed.
type link struct {
	packets        chan packet
	bytesPerSecond atomic.Int64 // 0 is unlimited
	backlog        atomic.Int64 // bytes accepted but not yet delivered
}

type packet struct {
	data []byte
	sent time.Time
}

func newLink() *link {
	return &link{packets: make(chan packet, maxPackets)}
}

// SetBytesPerSecond changes the speed at which the program's output reaches the screen, including
// output that is already on its way. 0 is unlimited.
func (t *Terminal) SetBytesPerSecond(speed int) {
	t.output.bytesPerSecond.Store(int64(speed))
}

// Backlog returns the number of bytes that the program has written and that have yet to reach
// the screen.
func (t *Terminal) Backlog() int {
	return int(t.output.backlog.Load())
}

// fillFrom accepts everything from source. An error there only means that the program has ended.
func (l *link) fillFrom(source io.Reader) {
	defer close(l.packets)
	buffer := make([]byte, 32<<10)
	for {
		n, err := source.Read(buffer)
		l.backlog.Add(int64(n))
		l.packets <- packet{data: bytes.Clone(buffer[:n]), sent: time.Now()}
		if err != nil {
			return
		}
	}
}

// deliverTo returns once the source has ended and everything from it has been delivered.
func (l *link) deliverTo(destination io.Writer) {
	var arrival time.Time // of the latest piece
	for p := range l.packets {
		if p.sent.After(arrival) { // the link was idle
			arrival = p.sent
		}
		for len(p.data) > 0 {
			size := len(p.data)
			speed := int(l.bytesPerSecond.Load())
			if speed > 0 {
				size = min(size, 1+speed/piecesPerSecond)
				arrival = arrival.Add(time.Duration(size) * time.Second / time.Duration(speed))
				time.Sleep(time.Until(arrival))
			} else {
				arrival = time.Now()
			}
			_, _ = destination.Write(p.data[:size]) // fails only once the program has ended
			l.backlog.Add(-int64(size))
			p.data = p.data[size:]
		}
	}
}
