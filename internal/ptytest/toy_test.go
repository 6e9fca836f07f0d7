//go:build unix

package ptytest

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"math/rand/v2"
	"os"
	"testing"

	tea "charm.land/bubbletea/v2" //nolint:depguard // the terminal is tested on its real output
)

// toyBox is the cells of the toy's image. Six rows are a whole number of Sixel's bands.
var toyBox = image.Rect(3, 2, 23, 8)

// TestMain runs the toy in place of the tests if PTYTEST_TOY is set.
func TestMain(m *testing.M) {
	if os.Getenv("PTYTEST_TOY") == "" {
		os.Exit(m.Run())
	}
	_, err := tea.NewProgram(toy{}).Run()
	if err != nil {
		log.Fatal(err)
	}
}

// toy shows the name of the last event. If that was a digit, it also shows a picture for it.
type toy struct{ event string }

func (toy) Init() tea.Cmd { return tea.RequestImageSupport }

func (t toy) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.ImageSupportMsg:
		t.event = "ready"
	case tea.KeyPressMsg:
		t.event = message.String()
	case tea.MouseMsg:
		t.event = fmt.Sprintf("%T %v", message, message.Mouse().Button)
		t.event += image.Pt(message.Mouse().X, message.Mouse().Y).String()
	}
	return t, nil
}

func (t toy) View() tea.View {
	view := tea.NewView(t.event)
	view.AltScreen = true
	view.MouseMode = tea.MouseModeAllMotion
	if t.event == "1" || t.event == "2" {
		view.Images = []tea.Image{{
			Image:  toyPicture(t.event),
			Key:    t.event,
			X:      toyBox.Min.X,
			Y:      toyBox.Min.Y,
			Width:  toyBox.Dx(),
			Height: toyBox.Dy(),
		}}
	}
	return view
}

// toyPicture returns random runs of pixels, some transparent, in colours that Sixel has exactly.
// It takes several Kitty chunks, and has Sixel repeats.
func toyPicture(digit string) *image.RGBA {
	colours := []color.RGBA{{}, {R: 255, A: 255}, {G: 204, B: 51, A: 255}, {B: 255, A: 255}}
	random := rand.New(rand.NewPCG(uint64(digit[0]), 0))
	picture := image.NewRGBA(image.Rect(0, 0, toyBox.Dx()*CellWidth, toyBox.Dy()*CellHeight))
	var colour color.RGBA
	for at := range points(picture.Rect) {
		if random.IntN(3) == 0 {
			colour = colours[random.IntN(len(colours))]
		}
		picture.SetRGBA(at.X, at.Y, colour)
	}
	return picture
}
