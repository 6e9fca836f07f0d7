package source

import (
	"time"

	"mixwell/ui/status"
)

// against returns the second run, or nil until there is one with draws.
func (f *Files) against() *Against {
	second := f.files.Against
	if second == nil || second.Record == nil || second.Record.Draws() == 0 {
		return nil
	}
	return &Against{Name: second.ShortName(), Record: second.Record}
}

// describeAgainst adds what the second run is, if one was asked for.
func (f *Files) describeAgainst(d *status.Description) {
	second := f.files.Against
	if second == nil {
		return
	}
	d.Title += " · against " + second.ShortName()
	text := second.Waiting(time.Now())
	if text == "" {
		text = "Against " + second.Describe()
	}
	d.Sentences = append(d.Sentences, status.Remark(text))
}
