package ui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/run"
	"mixwell/ui/lesson"
	"mixwell/ui/plot"
)

// course leads through lessons. Each page first asks, and then explains.
type course struct {
	m          *Model
	lessons    []*lesson.Lesson
	lesson     int
	page       int
	explaining bool
	scroll     int
	epoch      int    // of the run that the page set up
	density    string // its title
	started    bool
}

// NewCourse returns the live view of lessons. It opens on the one at index first, or on the menu if that is -1.
func NewCourse(lessons []*lesson.Lesson, first int, glyphs plot.Glyphs) (*Model, error) {
	m := newModel(Options{Glyphs: glyphs})
	c := &course{m: m, lessons: lessons, lesson: max(first, 0), started: first >= 0}
	m.course = c
	if err := c.stage(); err != nil {
		return nil, err
	}
	if first < 0 {
		c.menu(0)
	}
	return m, nil
}

func (c *course) current() *lesson.Page { return &c.lessons[c.lesson].Pages[c.page] }

// stage sets up the current page's scene, paused.
func (c *course) stage() error {
	m, scene := c.m, &c.current().Scene
	defer func() {
		if c.epoch = m.epoch; m.plan != nil {
			c.density = m.plan.Problem.Title
		}
	}()
	m.clock = clock{speed: scene.Speed, paused: true, ticking: m.clock.ticking}
	m.worked, m.zoom, m.histogram, m.variable, c.scroll = scene.Worked, both, false, 0, 0
	if scene.Settings.Racing() {
		if err := m.race(scene.Settings); err != nil {
			return err
		}
		return m.open(Options{Variable: scene.Variable})
	}
	plan, err := scene.Settings.Plan(run.ToWatch)
	if err != nil {
		return err
	}
	s, err := m.sample(plan)
	if err != nil {
		return err
	}
	s.steered, s.skipTo = true, plan.Warmup+scene.At
	return m.open(Options{View: scene.View, Variable: scene.Variable})
}

func (c *course) bindings() []binding {
	return []binding{
		bindPair("n N", "next, back", "next, previous page", c.turn, "n", "N", "enter"),
		bind("m", "menu", "the menu of lessons", func(int) tea.Cmd { c.menu(c.lesson); return nil }, "m"),
	}
}

func (c *course) turn(direction int) tea.Cmd {
	c.scroll = 0
	if c.explaining == (direction < 0) && c.current().Explain != "" {
		if c.explaining = !c.explaining; c.explaining {
			return c.playOut()
		}
		return nil
	}
	page := c.page + direction
	if page < 0 || page >= len(c.lessons[c.lesson].Pages) {
		c.menu(min(c.lesson+max(direction, 0), len(c.lessons)-1))
		return nil
	}
	return c.turnTo(c.lesson, page)
}

// playOut brings the scene to the end that the explanation speaks of. One that the learner has steered elsewhere is set up again.
func (c *course) playOut() tea.Cmd {
	m, ends := c.m, c.current().Scene.Settings.Draws != ""
	steered := m.epoch != c.epoch || len(m.changes) > 0 || m.lanes == nil && m.record.Draws() > m.plan.Draws*len(m.plan.Starts)
	if m.plan.Problem.Title != c.density || steered && ends && m.viewName() != "tuning" {
		if err := c.stage(); err != nil {
			return m.fail(err)
		}
	}
	if s, ok := m.source.(*sampling); ok && m.viewName() == "tuning" {
		return s.sweep()
	}
	if !ends {
		return nil
	}
	switch s := m.source.(type) {
	case *sampling:
		s.skipTo = m.plan.Warmup + m.plan.Draws
	case *racing:
		s.budget = max(s.budget, s.stopAt)
	}
	return nil
}

func (c *course) turnTo(lesson, page int) tea.Cmd {
	c.lesson, c.page, c.explaining, c.started = lesson, page, false, true
	if err := c.stage(); err != nil {
		return c.m.fail(err)
	}
	return nil
}

func (c *course) menu(current int) {
	var choices []choice
	for i, l := range c.lessons {
		choices = append(choices, choice{fmt.Sprintf("%d %s", i+1, l.Title), l.About})
		if len(c.lessons) > 9 && i < 9 {
			choices[i].name = fmt.Sprintf("%d  %s", i+1, l.Title)
		}
	}
	c.m.openPicker("Lessons", choices, current, func(i int, _ string) tea.Cmd {
		if i < 0 {
			return nil
		}
		return c.turnTo(i, 0)
	}).required = !c.started
}

func (c *course) lines(explaining bool, width int) (lines []plot.Line) {
	page := c.current()
	add := func(lead string, ink plot.Ink, text string) {
		if text != "" {
			lines = append(lines, plot.Wrap(plot.Span{Text: lead, Ink: ink}, text, plot.Plain, min(width, 100))...)
		}
	}
	if explaining {
		add("", plot.Plain, page.Explain)
		return lines
	}
	add("", plot.Plain, page.Say)
	add("Predict  ", plot.Warn, page.Predict)
	add("Try      ", plot.Good, page.Try)
	return lines
}

// height fits the longer of the page's two texts, so that the scene holds still between them.
func (c *course) height(body plot.Rect) int {
	return min(max(len(c.lines(false, body.W-4)), len(c.lines(true, body.W-4)))+2, body.H*2/5+1)
}

func (c *course) panel(r plot.Rect) *plot.Panel {
	l := c.lessons[c.lesson]
	p := &plot.Panel{Rect: r, Title: fmt.Sprintf("%s · page %d of %d", l.Title, c.page+1, len(l.Pages)), Note: "n: what happened, and why"}
	switch last := c.explaining || c.current().Explain == ""; {
	case last && c.page+1 < len(l.Pages):
		p.Note = "n: next page"
	case last:
		p.Note = "n: back to the menu"
	}
	scrollText(p, c.lines(c.explaining, r.W-4), &c.scroll)
	return p
}

func (c *course) farewell() string {
	if name := c.lessons[c.lesson].Name; c.started && name != "" {
		return "Come back to this lesson with: mixwell learn " + name + "\n"
	}
	return ""
}
