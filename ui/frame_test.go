package ui

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/lesson"
	"mixwell/ui/plot"
)

// cellOf returns the position of the first cell of the screen that shows a glyph.
func cellOf(screen string, glyph rune) (column, row int) {
	for row, line := range strings.Split(screen, "\n") {
		if column := slices.Index([]rune(line), glyph); column >= 0 {
			return column, row
		}
	}
	return -1, -1
}

func TestAFrameMapsTheChainsMarkBackToItsDraw(t *testing.T) {
	live(t, "--draws 500", flatOut, func(d *driver) {
		d.press("o") // the density has such a mark too
		column, row := cellOf(d.text(), '●')
		isUnder := func(area plot.Area) bool {
			_, _, inside := area.At(column, row)
			return inside
		}
		i := slices.IndexFunc(d.screen.frame.Areas, isUnder)
		if i < 0 {
			t.Fatalf("no pane has the cell %d, %d", column, row)
		}
		area := d.screen.frame.Areas[i]
		draw, value, _ := area.At(column, row)
		halfRow := (area.Y.Hi - area.Y.Lo) / float64(area.Plot.Dy()-1) / 2
		want := d.detail().To[0]
		if area.Title != "Trace" || math.Abs(draw-500) > 0.5 || math.Abs(value-want) > halfRow {
			t.Errorf("%s has draw %v at %v, but draw 500 is at %v", area.Title, draw, value, want)
		}
	})
}

func TestAFrameKeepsWhereItsTabsAre(t *testing.T) {
	live(t, "--draws 5", flatOut, func(d *driver) {
		d.send(tea.WindowSizeMsg{Width: 250, Height: 36})
		header := []rune(strings.Split(d.text(), "\n")[0])
		if len(d.screen.frame.Tabs) == 0 {
			t.Fatal("there are no tabs")
		}
		for _, tab := range d.screen.frame.Tabs {
			shown := string(header[tab.X+1 : tab.X+tab.W-1])
			if !strings.HasSuffix(shown, " "+tab.Name) {
				t.Errorf("the tab of %s is at %q", tab.Name, shown)
			}
		}
	})
}

// A lesson's page may have neither figures nor a sentence, whose rows a notice would take.
func TestANoticeIsSeenInEveryLesson(t *testing.T) {
	lessons := must(lesson.Builtin())
	for i := range lessons {
		synctest.Test(t, func(t *testing.T) {
			d := drive(t, must(NewCourse(courseOf(lessons), i, Options{})), 80, 24)
			defer d.stop()
			d.send(event.Say("Take note" + strings.Repeat(" of this", 20)))
			d.expect("Take note")
		})
	}
}
