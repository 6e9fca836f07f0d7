package lesson

import (
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/overlay"
	"mixwell/ui/plot"
	"mixwell/ui/pointer"
	"mixwell/ui/source"
	"mixwell/ui/status"
	"mixwell/ui/view"
)

// Course leads a learner through lessons. Each page first asks, and then explains.
type Course struct {
	lessons    []*Lesson
	lesson     int
	page       int
	explaining bool
	scroll     int
	place      plot.Rect // of the text, when it was last drawn
	started    bool      // a lesson has been chosen

	// The scene as the page set it up, to tell whether the learner has since changed it.
	openedRun     int
	openedDensity string
}

// SceneOpened is the message that puts a page's scene on screen.
type SceneOpened struct {
	Source source.Source
	Views  view.Options
}

// OnScreen is what is on screen above the lesson's text.
type OnScreen struct {
	source.Snapshot
	ViewScrolls     bool
	ViewExperiments bool
}

type (
	lessonPicked struct{ index int } // -1 if what was typed matched none
	// playOut brings the scene to the end that the explanation speaks of.
	playOut struct{}
)

// NewCourse returns a course of the given lessons.
func NewCourse(lessons []*Lesson) *Course { return &Course{lessons: lessons} }

// Start returns the messages that open the lesson at an index, or the menu if that is -1.
func (c *Course) Start(index int) tea.Msg {
	if index < 0 {
		return event.All{c.openScene(), c.menu(0)}
	}
	return c.turnTo(index, 0)
}

// Describe returns the description of the scene, unless only the opening menu is on show.
func (c *Course) Describe(scene status.Description) status.Description {
	if !c.started {
		return status.Description{Title: "learn"}
	}
	return scene
}

func (c *Course) current() *Page { return &c.lessons[c.lesson].Pages[c.page] }

// Update takes any message, and returns one for the root or nil.
func (c *Course) Update(msg tea.Msg, shown OnScreen) tea.Msg {
	switch msg := msg.(type) {
	case lessonPicked:
		if msg.index >= 0 {
			return c.turnTo(msg.index, 0)
		}
	case pointer.Scroll:
		if c.place.Contains(msg.Cell) {
			return c.scrollBy(msg.Rows)
		}
	case playOut:
		if shown.ViewExperiments {
			return view.Experiment{}
		}
		if c.current().Scene.hasEnd() {
			return source.SkipToEnd{}
		}
	}
	return nil
}

// Keys returns the keys that turn and scroll the pages.
func (c *Course) Keys(shown OnScreen, pageRows int) []keys.Binding {
	turn := func(direction int) tea.Msg { return c.turn(direction, shown) }
	next := keys.Pair("n", "N", "next, previous page", turn).WithHint("next, back")
	next.Keys = append(next.Keys, "enter")
	menu := func() tea.Msg { return c.menu(c.lesson) }
	bindings := []keys.Binding{next, keys.Key("m", "the menu of lessons", menu).WithHint("menu")}
	if shown.ViewScrolls {
		return bindings
	}
	for _, scroll := range keys.Scroll(pageRows, c.scrollBy) {
		scroll.Label = "" // the help lists these keys among those of the views
		bindings = append(bindings, scroll)
	}
	return bindings
}

func (c *Course) scrollBy(rows int) tea.Msg {
	c.scroll += rows
	return nil
}

// turn goes from a question to its explanation and on to the next page, or the other way.
func (c *Course) turn(direction int, shown OnScreen) tea.Msg {
	c.scroll = 0
	if direction > 0 && !c.explaining && c.current().Explain != "" {
		c.explaining = true
		if c.needsReopening(shown) {
			return event.All{c.openScene(), playOut{}}
		}
		return playOut{}
	}
	if direction < 0 && c.explaining {
		c.explaining = false
		return nil
	}
	page := c.page + direction
	switch {
	case page < 0:
		return c.menu(c.lesson)
	case page == len(c.lessons[c.lesson].Pages):
		return c.menu(min(c.lesson+1, len(c.lessons)-1))
	}
	return c.turnTo(c.lesson, page)
}

// needsReopening reports whether the learner has steered the scene so far
// that the explanation would no longer be true of it.
func (c *Course) needsReopening(shown OnScreen) bool {
	if shown.Problem.Title != c.openedDensity {
		return true
	}
	if !c.current().Scene.hasEnd() || shown.ViewExperiments {
		return false // the explanation is not about these very draws
	}
	if live := shown.Live; live != nil {
		pastTheEnd := shown.Record.Draws() > live.Plan.Draws*len(live.Plan.Starts)
		if pastTheEnd || len(live.Changes) > 0 {
			return true
		}
	}
	return shown.RunNumber != c.openedRun
}

func (c *Course) turnTo(lesson, page int) tea.Msg {
	c.lesson = lesson
	c.page = page
	c.explaining = false
	c.started = true
	return c.openScene()
}

func (c *Course) openScene() tea.Msg {
	scene := &c.current().Scene
	opened, err := scene.open()
	if err != nil {
		return event.Fatal{Err: err}
	}
	snapshot := opened.Snapshot()
	c.openedRun = snapshot.RunNumber
	c.openedDensity = snapshot.Problem.Title
	c.scroll = 0
	return SceneOpened{Source: opened, Views: scene.viewOptions()}
}

func (c *Course) menu(current int) tea.Msg {
	numberWidth := len(strconv.Itoa(len(c.lessons)))
	var choices []overlay.Choice
	for i, l := range c.lessons {
		name := fmt.Sprintf("%-*d %s", numberWidth, i+1, l.Title)
		choices = append(choices, overlay.Choice{Name: name, About: l.About})
	}
	message := func(picked overlay.Picked) tea.Msg { return lessonPicked{index: picked.Index} }
	picker := overlay.NewPicker("Lessons", choices, current, message)
	picker.Required = !c.started
	return overlay.Open{Overlay: picker}
}

// Rows fits the longer of the page's two texts, so that the scene holds still between them.
func (c *Course) Rows(body plot.Rect) int {
	inside := body.Inside()
	border := body.H - inside.H
	page := c.current()
	longer := max(len(page.question(inside.W)), len(page.explanation(inside.W)))
	return min(longer+border, body.H*2/5+1)
}

// Panel returns the page's text.
func (c *Course) Panel(r plot.Rect) plot.Panel {
	c.place = r
	l := c.lessons[c.lesson]
	title := fmt.Sprintf("%s · page %d of %d", l.Title, c.page+1, len(l.Pages))
	p := plot.Panel{Rect: r, Title: title}
	page := c.current()
	switch {
	case !c.explaining && page.Explain != "":
		p.Note = "n: what happened, and why"
	case c.page+1 < len(l.Pages):
		p.Note = "n: next page"
	default:
		p.Note = "n: back to the menu"
	}
	text := page.question
	if c.explaining {
		text = page.explanation
	}
	c.scroll = overlay.ScrollText(&p, text(r.Inside().W), c.scroll)
	return p
}

// Recap says how to come back to a built-in lesson.
func (c *Course) Recap() string {
	name := c.lessons[c.lesson].Name
	if !c.started || name == "" {
		return ""
	}
	return "Come back to this lesson with: mixwell learn " + name + "\n"
}
