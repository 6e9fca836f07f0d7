package lesson

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// This file writes what goes on paper: a lesson's handout, and a learner's record.

const paperWidth = 78

// labelled folds a paragraph after its label, or gives no line if it has no text.
func labelled(label, text string) []string {
	if text == "" {
		return nil
	}
	return []string{plot.Fold(label+text, paperWidth)}
}

// Handout is the lesson as lines of text, with the command for each scene.
// Without its answers it has room to write them, and gives nothing away.
func (l *Lesson) Handout(withAnswers bool) []string {
	lines := []string{l.Title}
	for i := range l.Pages {
		page := &l.Pages[i]
		lines = append(lines, "", fmt.Sprint("Page ", i+1))
		if page.Scene != nil {
			lines = append(lines, "  "+page.Scene.Command())
		}
		lines = append(lines, page.printedQuestion(withAnswers)...)
		if withAnswers {
			lines = append(lines, page.printedAnswer()...)
		}
	}
	return lines
}

func (p *Page) printedQuestion(withAnswers bool) []string {
	const rule = "______________________________________________________________"
	lines := slices.Concat(labelled("", p.Say), labelled("Predict: ", p.Predict))
	for i, choice := range p.Choices {
		lines = append(lines, labelled(fmt.Sprintf("  %d) ", i+1), choice.Say)...)
	}
	if !withAnswers && p.Predict != "" {
		lines = append(lines, "Prediction: "+rule)
	}
	if p.Goal != nil {
		lines = append(lines, labelled("Goal: ", p.Goal.String())...)
	}
	lines = append(lines, labelled("Try: ", p.Try)...)
	if !withAnswers && (p.Predict != "" || p.Goal != nil) {
		lines = append(lines, "What happened, and why:", "", "")
	}
	return lines
}

func (p *Page) printedAnswer() []string {
	var lines []string
	if p.takesAnswer() {
		lines = labelled("Answer: ", p.rightAnswer())
	}
	lines = append(lines, labelled("Why: ", p.Explain)...)
	if p.Then != nil {
		lines = append(lines, "  "+p.Then.Command())
	}
	return lines
}

// Record is the work on some lessons as lines of text, or nil if none has been begun.
func (p *Progress) Record(lessons []*Lesson) []string {
	var lines []string
	for _, l := range lessons {
		lines = append(lines, p.workOn(l).record()...)
	}
	return lines
}

// RecordOfOthers is Record for all the stored work that is not on those lessons.
func (p *Progress) RecordOfOthers(lessons []*Lesson) []string {
	p.mutex.Lock()
	others := maps.Clone(p.lessons)
	p.mutex.Unlock()
	for _, l := range lessons {
		delete(others, l.key())
	}
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(others)) {
		lines = append(lines, others[key].record()...)
	}
	return lines
}

// record ends in a blank line. The work has come from a file, so its text is made safe to show.
func (w Work) record() []string {
	if w.Date.IsZero() {
		return nil
	}
	var done, asked, right int
	var pages []string
	for i, page := range w.Pages {
		pages = append(pages, page.record(i+1)...)
		done += countIf(page.isDone())
		asked += countIf(page.Answer != "")
		right += countIf(page.IsRight && !page.IsLate)
	}
	heading := fmt.Sprintf("%s (%s): %d of %s done",
		w.Title, w.Date.Local().Format(time.DateOnly), done, words.Plural(len(w.Pages), "page"))
	if asked > 0 {
		heading += fmt.Sprintf(", %d of %s right", right, words.Plural(asked, "prediction"))
	}
	return slices.Concat([]string{words.Plain(heading)}, pages, []string{""})
}

func countIf(isSo bool) int {
	if isSo {
		return 1
	}
	return 0
}

func (p PageWork) record(number int) []string {
	lines := []string{fmt.Sprint("Page ", number)}
	add := func(label, text string) {
		for _, paragraph := range labelled(label, words.Plain(text)) {
			lines = append(lines, "  "+strings.ReplaceAll(paragraph, "\n", "\n  "))
		}
	}
	add("Question: ", p.Question)
	if p.Answer != "" {
		mark := "wrong"
		if p.IsRight {
			mark = "right"
		}
		if p.IsLate {
			mark += ", after seeing the result"
		}
		add("First answer: ", p.Answer+" ("+mark+")")
	} else if p.TakesAnswer && p.IsRead {
		add("", "Not answered.")
	}
	add("Goal: ", p.Goal)
	if p.IsMet {
		add("Met: ", p.Result)
	} else if p.Goal != "" {
		add("", strings.TrimSpace("Not met. "+p.Result))
	}
	if p.Command != "" {
		lines = append(lines, "  Run: "+words.Plain(p.Command))
	}
	if !p.IsRead {
		lines[0] += ": not finished"
	}
	return lines
}
