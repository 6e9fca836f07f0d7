package lesson

import (
	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// This file keeps the scene on screen true to the text under it.

// SceneOpened is the message that puts a page's scene on screen.
type SceneOpened struct {
	Source source.Source // nil keeps the run, and opens only its views afresh
	Views  view.Options
}

// setup is what tells one scene's run from another that the learner has made of it.
type setup struct {
	runNumber        int
	density, sampler string
	changes          int
	truthIsHidden    bool
}

func setupOf(s *source.Snapshot) setup {
	found := setup{runNumber: s.RunNumber, truthIsHidden: s.TruthIsHidden}
	if s.Problem != nil {
		found.density = s.Problem.Title
	}
	if live := s.Live; live != nil {
		found.density = live.Plan.DensityTitle()
		found.sampler = live.Plan.Algorithm.Name
		found.changes = len(live.Changes)
	}
	return found
}

// scene returns the one that belongs on screen, or nil if the page is only text.
func (c *Course) scene() *Scene {
	if page := c.current(); c.explaining && page.Then != nil {
		return page.Then
	}
	return c.current().Scene
}

// open returns the message that shows a scene, which may be nil.
func (c *Course) open(scene *Scene) tea.Msg {
	if scene == nil {
		return SceneOpened{Source: source.Blank{}}
	}
	opened, err := scene.open()
	if err != nil {
		return event.Fatal{Err: err}
	}
	c.opened = setupOf(new(opened.Snapshot()))
	return SceneOpened{Source: opened, Views: scene.Views}
}

// sceneToExplain returns the messages that bring the screen to what the explanation speaks of.
func (c *Course) sceneToExplain(shown OnScreen) tea.Msg {
	page, scene := c.current(), c.scene()
	switch {
	case scene == nil, page.Goal != nil && page.Then == nil:
		return nil
	case page.Then != nil || c.hasStrayed(shown):
		return event.All{c.open(scene), playOut{}}
	case page.takesAnswer() && shown.ViewWasChanged:
		return event.All{SceneOpened{Views: scene.Views}, playOut{}}
	}
	return playOut{}
}

// hasStrayed reports whether the learner has steered the run so far
// that the explanation would no longer be true of it.
func (c *Course) hasStrayed(shown OnScreen) bool {
	scene, now := c.scene(), setupOf(&shown.Snapshot)
	if now.density != c.opened.density || now.truthIsHidden != c.opened.truthIsHidden {
		return true
	}
	made := shown.Player.Made()
	switch {
	case shown.ViewExperiments && !shown.ViewWasChanged:
		return now.sampler != c.opened.sampler // it makes draws of its own
	case scene.hasEnd():
		return now != c.opened || made > scene.Spec.Draws
	case scene.Views.Worked && scene.At > 0: // the explanation is of that very step
		return now != c.opened || made != scene.At || !shown.IsSettled
	}
	return false
}
