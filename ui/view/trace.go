package view

import (
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

var traceKind = kind{
	name:       "trace",
	suits:      ofOneRun,
	open:       func() view { return &traceView{} },
	placesStep: true,
}

// traceView is the opening screen: a variable's trace, and its density beside it.
type traceView struct{ defaults }

func (*traceView) keys(s *shared) []keys.Binding {
	return []keys.Binding{s.zoomKey(), s.histogramKey()}
}

func (*traceView) panels(s *shared, r plot.Rect) []plot.Panel {
	left, right := halves(r, 0.52)
	density := s.densityPanel(right, s.variable)
	return append([]plot.Panel{density}, s.traceColumn(left, s.variable)...)
}
