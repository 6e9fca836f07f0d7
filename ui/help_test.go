package ui

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"mixwell/ui/keys"
)

// listedKeys returns the labels of the keys that the help would list now.
func (d *driver) listedKeys() []string {
	d.text()
	var labels []string
	for _, binding := range keys.Listed(d.keys(d.focus())) {
		labels = append(labels, binding.Label)
	}
	return labels
}

func TestHelpListsOnlyTheKeysThatApply(t *testing.T) {
	for _, c := range []struct{ flags, keys, listed, leftOut string }{
		{"", "", "↑↓|z|h|I|T|d|o", "v V|/|j k|esc|a|( )|, .|="},
		{"", "I T", "( )|%|, .|=", ""},
		{"", "3", "esc", "z|h|I|T|d"},
		{"", "5", "a", "z|h"},
		{"", "o", "z|esc", "h|T"},
		{"--model ../examples/tosses.model", "8", "I|T|< >", "z|h"},
		{"--sampler gibbs", "", "s", "↑↓"},
		{"--target banana", "", "v V|/", "j k|y"},
		{"--target gaussian(dim=40) --sampler exact", "4", "j k", "h|z"},
		{"--target gaussian(dim=3) --sampler exact", "2", "y", ""},
	} {
		live(t, c.flags+" --draws 100", flatOut, func(d *driver) {
			d.text()
			d.press(c.keys)
			labels := d.listedKeys()
			for label := range strings.SplitSeq(c.listed, "|") {
				if !slices.Contains(labels, label) {
					t.Errorf("%+v: %s is not among %q", c, label, labels)
				}
			}
			for label := range strings.SplitSeq(c.leftOut, "|") {
				if slices.Contains(labels, label) {
					t.Errorf("%+v: %s is listed", c, label)
				}
			}
		})
	}
}

// In every view, each key that the help lists for looking at the draws must change the screen.
func TestListedKeysDoSomething(t *testing.T) {
	const regression = "--model ../examples/regression.model --data ../examples/regression.csv"
	for _, flags := range []string{"", "--target islands", "--step-size 1,5", regression} {
		flags += " --draws 200"
		synctest.Test(t, func(t *testing.T) {
			d := drive(t, modelOf(t, flags, flatOut), 120, 36)
			defer d.stop()
			d.text()
			tabs, _ := d.views.Tabs()
			for tab, name := range tabs {
				d.reopenTab(tab)
				for _, binding := range keys.Listed(d.views.Keys(1)) {
					if !d.changesTab(tab, binding) {
						t.Errorf("%s: %s does nothing in the %s view", flags, binding.Label, name)
					}
				}
			}
		})
	}
}

// changesTab reports whether pressing a binding's keys, twice over, changes a view at some point.
func (d *driver) changesTab(tab int, binding keys.Binding) bool {
	before := d.reopenTab(tab)
	for _, key := range slices.Concat(binding.Keys, binding.Keys, binding.BackKeys) {
		d.press(key)
		d.text()
		if d.View().Content != before {
			return true
		}
	}
	return false
}

// reopenTab shows a view as it is before any key, and returns the screen.
func (d *driver) reopenTab(tab int) string {
	d.overlay = nil
	must(0, d.use(d.source, d.firstViews))
	d.press(string(rune('1' + tab)))
	d.text()
	return d.View().Content
}
