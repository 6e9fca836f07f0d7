package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/overlay"
	"mixwell/ui/save"
	"mixwell/ui/source"
)

// keysOverOverlays work even while an overlay is open.
var keysOverOverlays = []string{"ctrl+c", "ctrl+z"}

// keys gathers the bindings of every part. Where two have the same key, the first has it.
func (m *Model) keys(focus source.Focus) []keys.Binding {
	const rowsAroundList = 10
	pageRows := max(m.screen.Height-rowsAroundList, 1)
	var lessonKeys []keys.Binding
	if m.course != nil {
		lessonKeys = m.course.Keys(m.onScreen(), pageRows)
		if !m.course.HasScene() {
			return append(lessonKeys, m.programKeys()...)
		}
	}
	return slices.Concat(
		m.pointer.Keys(&m.screen.frame),
		lessonKeys,
		m.source.Keys(focus),
		m.views.Keys(pageRows),
		m.programKeys(),
	)
}

func (m *Model) programKeys() []keys.Binding {
	quit := keys.Key("q", "quit; also ctrl+c", func() tea.Msg { return event.Quit{} })
	quit.Keys = append(quit.Keys, "ctrl+c")
	hasPicture := m.course == nil || m.course.HasScene()
	style := keys.Pair("g", "G", "pixels, lines, dots, ascii", m.screen.NextStyle).In(keys.Zooming)
	picture := keys.Key("p", "a picture, as PNG", m.savePicture).In(keys.Saving)
	return []keys.Binding{
		style.ListedIf(hasPicture),
		picture.ListedIf(hasPicture),
		keys.Key("ctrl+z", "suspend", suspend).In(keys.Program),
		keys.Key("?", "this help", m.openHelp).WithHint("help").In(keys.Program),
		quit.WithHint("quit").In(keys.Program),
	}
}

func (m *Model) savePicture() tea.Msg {
	picture := m.picture(Figure{Format: "png"})
	return save.Picture{Name: "mixwell-" + m.views.Name(), Write: picture.Write}
}

func (m *Model) openHelp() tea.Msg {
	help := overlay.NewHelp(m.keys(m.focus()))
	help.InLesson = m.course != nil
	help.HasMouse = !m.noMouse
	help.DropsChains = m.source.Snapshot().Live != nil
	return overlay.Open{Overlay: help}
}
