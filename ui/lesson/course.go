package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/overlay"
	"mixwell/ui/pointer"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// Course leads a learner through lessons. Each page first asks, and then explains.
type Course struct {
	lessons  []*Lesson
	progress *Progress
	lesson   int
	page     int
	started  bool // a lesson has been chosen
	hasSaid  bool // that progress cannot be saved

	visit
	opened setup // of the scene on screen, as the page set it up
	layout layout
}

// visit is the state that each page begins afresh.
type visit struct {
	explaining bool
	scroll     int
	typed      string  // of a number, until it is entered
	answer     *Answer // nil until there is one
	hasLooked  bool    // the scene has been run, or explained
	standing   standing
	metBefore  string // the figures that met the goal on an earlier visit
}

// OnScreen is what is on screen above the lesson's text.
type OnScreen struct {
	source.Snapshot
	Player          source.Player // nil if the page has no scene
	ViewScrolls     bool
	ViewExperiments bool
	ViewWasChanged  bool // by the learner, since it was opened
}

type (
	lessonPicked struct{ index int } // -1 if what was typed matched none
	// playOut brings the scene to the end that the explanation speaks of.
	playOut struct{}
)

// NewCourse returns a course of the given lessons.
func NewCourse(lessons []*Lesson, progress *Progress) *Course {
	return &Course{lessons: lessons, progress: progress}
}

// Start returns the messages that open the lesson at an index, or the menu if that is -1.
func (c *Course) Start(index int) tea.Msg {
	if index < 0 {
		return event.All{c.open(nil), c.menu(c.firstToDo())}
	}
	return c.resume(index)
}

// resume opens a lesson at the first page whose explanation has not been seen, or else afresh.
func (c *Course) resume(lesson int) tea.Msg {
	isUnread := func(p PageWork) bool { return !p.IsRead }
	page := slices.IndexFunc(c.progress.workOn(c.lessons[lesson]).Pages, isUnread)
	if page <= 0 {
		return c.turnTo(lesson, 0)
	}
	return event.All{c.turnTo(lesson, page), event.Say("This is where you stopped. N goes back.")}
}

// firstToDo returns the first lesson that is not done, or else the first of all.
func (c *Course) firstToDo() int {
	isToDo := func(l *Lesson) bool { return !c.progress.workOn(l).isDone() }
	return max(slices.IndexFunc(c.lessons, isToDo), 0)
}

func (c *Course) current() *Page { return &c.lessons[c.lesson].Pages[c.page] }

// HasScene reports whether there is anything on screen but text.
func (c *Course) HasScene() bool { return c.started && c.scene() != nil }

// Update takes any message, and returns one for the root or nil.
func (c *Course) Update(msg tea.Msg, shown OnScreen) tea.Msg {
	switch msg := msg.(type) {
	case lessonPicked:
		if msg.index >= 0 {
			return event.All{c.keepRun(shown), c.resume(msg.index)}
		}
	case pointer.Scroll:
		if c.layout.place.Contains(msg.Cell) {
			return c.scrollBy(msg.Rows)
		}
	case pointer.Click:
		if index := c.layout.choiceAt(msg.Cell); index >= 0 {
			return event.All{c.choose(index), event.Redraw{}}
		}
	case playOut:
		if shown.ViewExperiments {
			return view.Experiment{}
		}
		if c.scene().hasEnd() {
			return source.SkipToEnd{}
		}
	case source.Diagnosed, event.Refresh:
		return event.All{c.noticeLooking(shown), c.checkGoal(shown)}
	case saved:
		return c.takeSaved(msg)
	}
	return nil
}

// Keys returns the keys that answer, and those that turn and scroll the pages.
func (c *Course) Keys(shown OnScreen, pageRows int) []keys.Binding {
	turn := func(direction int) tea.Msg { return c.turn(direction, shown) }
	next := keys.Pair("n", "N", "next, previous page", turn).WithHint("next, back")
	next.Keys = append(next.Keys, "enter")
	menu := func() tea.Msg { return c.menu(c.lesson) }
	bindings := append(c.answerKeys(),
		next.In(keys.InView),
		keys.Key("m", "the menu of lessons", menu).WithHint("menu").In(keys.InView))
	if shown.ViewScrolls {
		return bindings
	}
	for _, scroll := range keys.Scroll("scroll", pageRows, c.scrollBy) {
		scroll.Label = "" // a page that needs these keys names them on its border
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
	page := c.current()
	switch {
	case direction > 0 && !c.explaining && page.hasExplanation():
		return c.explain(shown)
	case direction < 0 && c.explaining:
		c.explaining = false
		if page.Then != nil || page.Goal != nil {
			return c.open(page.Scene)
		}
		return nil
	}
	kept := c.keepRun(shown)
	next := c.page + direction
	switch {
	case next < 0:
		return event.All{kept, c.menu(c.lesson)}
	case next == len(c.lessons[c.lesson].Pages):
		return event.All{kept, c.menu(min(c.lesson+1, len(c.lessons)-1))}
	}
	return event.All{kept, c.turnTo(c.lesson, next)}
}

func (c *Course) explain(shown OnScreen) tea.Msg {
	if c.typed != "" {
		if refusal := c.enterNumber(); refusal != nil {
			return refusal
		}
	}
	kept := c.keepRun(shown)
	c.explaining = true
	c.hasLooked = true
	return event.All{kept, c.keepExplained(), c.sceneToExplain(shown)}
}

func (c *Course) turnTo(lesson, page int) tea.Msg {
	c.lesson = lesson
	c.page = page
	c.visit = visit{}
	c.started = true
	if work := c.progress.workOn(c.lessons[lesson]).Pages[page]; work.IsMet {
		c.metBefore = work.Result
	}
	opened := c.open(c.current().Scene)
	if c.current().hasExplanation() {
		return opened
	}
	return event.All{opened, c.keep(func(work *PageWork) { work.IsRead = true })}
}

func (c *Course) menu(current int) tea.Msg {
	numberWidth := len(strconv.Itoa(len(c.lessons)))
	var choices []overlay.Choice
	for i, l := range c.lessons {
		mark := " "
		if work := c.progress.workOn(l); work.isDone() {
			mark = "✓"
		} else if !work.Date.IsZero() {
			mark = "…"
		}
		name := fmt.Sprintf("%s %*d %s", mark, numberWidth, i+1, l.Title)
		choices = append(choices, overlay.Choice{Name: name, About: l.About})
	}
	message := func(picked overlay.Picked) tea.Msg { return lessonPicked{index: picked.Index} }
	picker := overlay.NewPicker("Lessons (✓ done, … begun)", choices, current, message)
	picker.Required = !c.started
	return overlay.Open{Overlay: picker}
}

// Recap saves the learner's work, and says how to come back to it. If that cannot be saved,
// it gives the record itself, so that nothing is lost.
func (c *Course) Recap(shown OnScreen) string {
	if !c.started {
		return ""
	}
	c.keepRun(shown)
	text := ""
	if name := c.lessons[c.lesson].Name; name != "" {
		text = "Come back to this lesson with: mixwell learn " + name + "\n"
	}
	err := c.progress.Save()
	record := c.progress.Record(c.lessons)
	switch {
	case err != nil:
		return "Your work could not be saved (" + words.Plain(err.Error()) + "). " +
			"Here is its record:\n\n" + strings.Join(record, "\n") + "\n" + text
	case record != nil:
		return text + "Print a record of your work with: mixwell learn --record\n"
	}
	return text
}
