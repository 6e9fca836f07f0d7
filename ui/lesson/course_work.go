package lesson

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/status"
)

// This file takes the learner's answers, checks their goals, and keeps both.

// answerKeys come before all others. A choice can be changed until the scene has been run,
// and so can a number, by rubbing it out.
func (c *Course) answerKeys() []keys.Binding {
	page := c.current()
	switch {
	case !c.started || c.explaining:
		return nil
	case page.Choices != nil:
		choose := keys.Digits(len(page.Choices), "answer", c.choose)
		if c.answer == nil {
			choose = choose.WithHint("answer").In(keys.Leaving)
		}
		return []keys.Binding{choose}
	case page.Number == nil:
		return nil
	}
	rubOut := keys.Key("backspace", "", c.rubOut)
	rubOut.Label = ""
	if c.answer != nil {
		return []keys.Binding{rubOut}
	}
	characters := strings.Split("0123456789.,-%/", "")
	digits := keys.Binding{Keys: characters, Label: "0-9", Help: "type an answer", Hint: "answer"}
	digits.Choose = func(index int) tea.Msg {
		const longest = 20
		if len(c.typed) < longest {
			c.typed += characters[index]
		}
		return nil
	}
	bindings := []keys.Binding{digits.In(keys.Leaving), rubOut}
	if c.typed != "" {
		enter := keys.Key("enter", "give that answer", c.enterNumber).WithHint("done")
		bindings = append(bindings, enter.In(keys.Leaving))
	}
	return bindings
}

var answerStands = event.Say("Your prediction stands, now that you have tried it.")

func (c *Course) answerIsFinal() bool { return c.answer != nil && c.hasLooked }

func (c *Course) choose(index int) tea.Msg {
	if c.answerIsFinal() {
		return answerStands
	}
	c.give(c.current().choose(index))
	return nil
}

func (c *Course) give(answer *Answer) {
	answer.IsLate = c.hasLooked
	c.typed, c.answer = "", answer
}

// noticeLooking makes the answer final once the learner has drawn, fed in data or seen the truth.
func (c *Course) noticeLooking(shown OnScreen) tea.Msg {
	if !c.HasScene() || c.hasLooked {
		return nil
	}
	if !c.hasOwnRun(shown) && shown.TruthIsHidden == c.opened.truthIsHidden {
		return nil
	}
	if c.typed != "" { // it was typed in time, even if it was not entered
		_ = c.enterNumber() // what is not yet a number stays to be finished
	}
	c.hasLooked = true
	return c.keep(c.noteAnswer)
}

func (c *Course) hasOwnRun(shown OnScreen) bool {
	return shown.Player.Made() > c.current().Scene.At || shown.RunNumber != c.opened.runNumber
}

func (c *Course) rubOut() tea.Msg {
	if c.answerIsFinal() {
		return answerStands
	}
	if c.answer != nil {
		c.typed, c.answer = c.answer.Text, nil
	}
	c.typed = c.typed[:max(len(c.typed)-1, 0)]
	return nil
}

// enterNumber returns a notice if what was typed is none.
func (c *Course) enterNumber() tea.Msg {
	answer, err := c.current().Number.judge(c.typed)
	if err != nil {
		return event.Notice{Sentence: status.Bad(err.Error() + ".")}
	}
	c.give(answer)
	return nil
}

// checkGoal judges the run. A goal that has been met stays met.
func (c *Course) checkGoal(shown OnScreen) tea.Msg {
	page := c.current()
	if !c.started || page.Goal == nil || c.explaining && page.Then != nil || c.standing.isMet {
		return nil
	}
	c.standing = page.Goal.judge(&shown.Snapshot, &c.opened)
	isJudged := c.standing.isMet || c.standing.isMissed && shown.IsSettled
	if !isJudged {
		return nil
	}
	return c.keep(func(work *PageWork) {
		if !work.IsMet {
			work.IsMet = c.standing.isMet
			work.Result = c.standing.figures
			work.Command = c.repeat(shown)
		}
	})
}

// noteAnswer records the first answer that is tried or explained, on any visit to the page.
func (c *Course) noteAnswer(work *PageWork) {
	if c.answer != nil && work.Answer == "" {
		work.Answer = c.answer.Text
		work.IsRight = c.answer.IsRight
		work.IsLate = c.answer.IsLate || work.IsRead
	}
}

// keepExplained notes that the explanation has been seen.
func (c *Course) keepExplained() tea.Msg {
	return c.keep(func(work *PageWork) {
		c.noteAnswer(work)
		work.IsRead = true
	})
}

// repeat returns the command for the learner's run, in the scene's view if that still suits it.
func (c *Course) repeat(shown OnScreen) string {
	if setupOf(&shown.Snapshot).density != c.opened.density {
		return shown.Player.Repeat()
	}
	return shown.Player.Repeat() + c.current().Scene.viewFlags()
}

// keepRun notes the command that repeats the learner's own run. If they have made none,
// it is that of the scene. The run that was judged for a goal stays.
func (c *Course) keepRun(shown OnScreen) tea.Msg {
	if !c.started || c.explaining || shown.Player == nil {
		return nil
	}
	return c.keep(func(work *PageWork) {
		switch {
		case work.Result != "":
		case c.hasOwnRun(shown):
			work.Command = c.repeat(shown)
		case work.Command == "":
			work.Command = c.current().Scene.Command()
		}
	})
}

// keep edits the work on this page, and returns the job that saves it, or nil.
func (c *Course) keep(edit func(*PageWork)) tea.Msg {
	if !c.progress.change(c.lessons[c.lesson], c.page, edit) {
		return nil
	}
	return saveJob{progress: c.progress}
}

type saveJob struct{ progress *Progress }

type saved struct{ err error }

func (j saveJob) Run() tea.Msg { return saved{err: j.progress.Save()} }

func (c *Course) takeSaved(result saved) tea.Msg {
	if result.err == nil || c.hasSaid {
		return nil
	}
	c.hasSaid = true
	return event.Say("Your work cannot be saved, so its record will be printed when you quit.")
}
