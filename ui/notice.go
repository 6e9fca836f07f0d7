package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/status"
)

const noticeTime = 6 * time.Second

// notice is the sentence that is on show for a few seconds, or until the next key.
type notice struct {
	sentence status.Sentence // the zero value is none
	number   int             // counts notices, so that an old one's timer does not end a new one
}

type noticeExpired struct{ number int }

func (n *notice) update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case event.Notice:
		n.sentence = msg.Sentence
		n.number++
		expiry := job.Timer{Wait: noticeTime, Then: noticeExpired{number: n.number}}
		return event.All{event.Redraw{}, expiry}
	case noticeExpired:
		if msg.number == n.number {
			n.clear()
			return event.Redraw{}
		}
	}
	return nil
}

func (n *notice) clear() { n.sentence = status.Sentence{} }
