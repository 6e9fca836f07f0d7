package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/ui/plot"
)

// Framing says which part of the view on show a still picture has. The zero value is all of it.
type Framing struct {
	Pane   string // its number, a word of its title, or the view's name for the first
	Limits []Limit
}

// Limit is the range of an axis. An infinite end is left where it is.
type Limit struct {
	Flag     string // the one that gave it, for errors
	Variable string // it is for every axis of this name; if empty, for one axis of a lone pane
	Up       bool   // that axis is the upright one
	sampler.Interval
}

// Frame cuts the view on show down to one pane, and sets its limits, once the draws are all made.
// The rectangle is where the view will be laid out for text. It is the zero one for a picture.
func (set *Set) Frame(framing Framing, text plot.Rect) error {
	layOut := func() []plot.Panel { return set.Panels(text, plot.PageResolution) }
	if text == (plot.Rect{}) {
		layOut = func() []plot.Panel { return set.PicturePanels(set.PicturePage()) }
	}
	if framing.Limits != nil {
		set.shared.extent = wholeOnly // a limit may be on draws that are not the latest
	}
	if framing.Pane != "" {
		set.filling = 0 // a film frames each of its pictures afresh
		index, err := set.findPane(framing.Pane, layOut())
		if err != nil {
			return usage.InFlag("pane", err)
		}
		set.filling = index + 1
	}
	if framing.Limits == nil {
		return nil
	}
	panels := layOut()
	for _, limit := range framing.Limits {
		if err := set.applyLimit(limit, panels); err != nil {
			return usage.InFlag(limit.Flag, err)
		}
	}
	return nil
}

func (set *Set) findPane(name string, panels []plot.Panel) (index int, err error) {
	if strings.EqualFold(name, set.Name()) {
		return 0, nil
	}
	number, notNumber := strconv.Atoi(name)
	for i, p := range panels {
		isInTitle := strings.Contains(strings.ToLower(p.Title), strings.ToLower(name))
		if number == i+1 || notNumber != nil && isInTitle {
			return i, nil
		}
	}
	return 0, fmt.Errorf("the %s view has no pane %s. It has %s; --view chooses another view",
		set.Name(), words.Quoted(name), listPanes(panels))
}

func listPanes(panels []plot.Panel) string {
	var items []string
	for i, p := range panels {
		items = append(items, fmt.Sprintf("%d (%s)", i+1, words.Plain(p.Title)))
	}
	return strings.Join(items, ", ")
}

func (set *Set) applyLimit(limit Limit, panels []plot.Panel) error {
	axes, err := limitedAxes(limit, panels)
	for _, axis := range axes {
		err = cmp.Or(err, set.shared.lens.Limit(axis, limit.Lo, limit.Hi))
	}
	return err
}

// limitedAxes returns the axes that a limit is for.
func limitedAxes(limit Limit, panels []plot.Panel) ([]plot.Axis, error) {
	if limit.Variable != "" {
		return axesNamed(limit.Variable, panels)
	}
	switch {
	case len(panels) > 1:
		return nil, fmt.Errorf("choose a pane with --pane, or name the variable, as in mu=0:10. "+
			"The panes are %s", listPanes(panels))
	case len(panels[0].Figures) == 0:
		return nil, errors.New("this pane has no axes")
	case limit.Up && panels[0].Figures[0].List != nil:
		return nil, errors.New("this pane is a list of variables, which --var chooses")
	case panels[0].Corner:
		return nil, errors.New("in a corner plot, name the variable, as in mu=0:10")
	}
	var axes []plot.Axis
	for _, f := range panels[0].Figures {
		axis := f.X
		if limit.Up != f.Sideways {
			axis = f.Y
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

func axesNamed(name string, panels []plot.Panel) ([]plot.Axis, error) {
	var named []plot.Axis
	var names []string
	add := func(axis plot.Axis, itsNames ...string) {
		for _, itsName := range itsNames {
			if itsName == name {
				named = append(named, axis)
			}
			if itsName != "" && !slices.Contains(names, itsName) {
				names = append(names, itsName)
			}
		}
	}
	for _, p := range panels {
		for _, f := range p.Figures {
			add(f.X, f.X.Name)
			add(f.Y, f.Y.Name)
			if f.List != nil {
				add(f.X, f.List.AxisNames...)
			}
		}
	}
	if named == nil {
		return nil, suggest.Unknown("axis", name, names)
	}
	return named, nil
}

// PicturePage returns the cells in which a picture of the view on show is best laid out.
func (set *Set) PicturePage() plot.Rect {
	s := set.forPicture()
	panes := set.panes(&s, plot.Page)
	if set.filling == 0 && len(panes) > 1 {
		return plot.Page
	}
	alone := panes[max(min(set.filling, len(panes))-1, 0)]
	switch {
	case alone.page != plot.Rect{}:
		return alone.page
	case set.filling > 0:
		return plot.PanePage
	}
	return plot.Page
}

// PicturePanels lays out the view on show, for a saved picture.
func (set *Set) PicturePanels(page plot.Rect) []plot.Panel {
	s := set.forPicture()
	layout := page
	if set.filling > 0 { // a smaller page might not have that pane
		layout = plot.Page
	}
	return set.panels(&s, set.panes(&s, layout), page)
}

// forPicture returns the state with which a picture is laid out.
// Its traces are of the whole run, unless the user has asked for only the latest draws.
func (set *Set) forPicture() shared {
	s := set.shared
	s.resolution = plot.PageResolution
	s.forPicture = true
	if s.extent == latestAndWhole {
		s.extent = wholeOnly
	}
	return s
}
