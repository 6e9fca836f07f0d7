//go:build unix

package ptytest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const width, height = 40, 12

func start(t *testing.T, kind Kind, cmd *exec.Cmd, env ...string) *Terminal {
	t.Helper()
	terminal, err := kind.Start(cmd, width, height, env...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = terminal.File.Close()
		if terminal.Err() != nil {
			t.Error(terminal.Err())
		}
	})
	return terminal
}

func startToy(t *testing.T, kind Kind) *Terminal {
	t.Helper()
	terminal := start(t, kind, exec.Command(os.Args[0]), "PTYTEST_TOY=1")
	awaitText(t, terminal, "ready")
	return terminal
}

// startIdle returns a terminal that only the test writes to.
func startIdle(t *testing.T, kind Kind) *Terminal {
	t.Helper()
	kind.Answers = false // they would be echoed
	return start(t, kind, exec.Command("sleep", "60"))
}

func (t *Terminal) press(keys string)   { _, _ = t.File.WriteString(keys) }
func (t *Terminal) print(output string) { _, _ = t.Write([]byte(output)) }

func await(t *testing.T, terminal *Terminal, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(20 * time.Second)
	for !done() {
		if time.Now().After(deadline) {
			text, _ := terminal.Text()
			t.Fatalf("never saw %s: %+v\n%q", what, terminal.ImageStats(), text)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func awaitText(t *testing.T, terminal *Terminal, want string) {
	t.Helper()
	await(t, terminal, want, func() bool {
		text, _ := terminal.Text()
		return strings.TrimSpace(text) == want
	})
}

func awaitPicture(t *testing.T, terminal *Terminal, digit string) {
	t.Helper()
	want := image.NewRGBA(terminal.Pixels().Rect)
	picture := toyPicture(digit)
	draw.Draw(want, picture.Rect.Add(CellPixels(toyBox.Min).Min), picture, image.Point{}, draw.Src)
	await(t, terminal, "picture "+digit, func() bool {
		return bytes.Equal(terminal.Pixels().Pix, want.Pix)
	})
}

func TestImagesAppearChangeAndVanish(t *testing.T) {
	for _, test := range []struct {
		kind     Kind
		decoded  Decoded
		flickers int
	}{
		{kind: Kitty, decoded: Decoded{Kitty: 2}},
		{kind: ITerm2, decoded: Decoded{ITerm2: 2}},
		{kind: Foot, decoded: Decoded{Sixel: 2}},
		{kind: XTerm, decoded: Decoded{Sixel: 2}, flickers: toyBox.Dx() * toyBox.Dy()},
	} {
		t.Run(test.kind.Name, func(t *testing.T) {
			terminal := startToy(t, test.kind)
			for _, digit := range []string{"1", "2"} {
				terminal.press(digit)
				awaitPicture(t, terminal, digit)
				awaitText(t, terminal, digit)
			}
			bounds := terminal.Snapshot().ImageBounds()
			if bounds != toyBox {
				t.Errorf("the image covers %v, want %v", bounds, toyBox)
			}
			terminal.press("x")
			await(t, terminal, "the image go", func() bool {
				gone := terminal.Snapshot().ImageBounds().Empty()
				return gone && terminal.ImageStats() == ImageStats{Decoded: test.decoded}
			})
			if terminal.Flickers() != test.flickers {
				t.Errorf("%d flickers, want %d", terminal.Flickers(), test.flickers)
			}
		})
	}
}

func TestKindsThatShowNoImages(t *testing.T) {
	for instead, kind := range map[string]Kind{"▀": Plain, placeholder: OldKitty} {
		terminal := startToy(t, kind)
		terminal.press("1")
		await(t, terminal, instead, func() bool {
			text, _ := terminal.Text()
			return strings.Contains(text, instead)
		})
		if len(terminal.Snapshot().ImageCells()) > 0 {
			t.Errorf("%+v shows an image", kind)
		}
	}
}

func TestPlaceholderSplitBetweenWrites(t *testing.T) {
	terminal := startIdle(t, Kitty)
	upload := "\x1b_Ga=T,U=1,i=7,f=24,s=1,v=1,c=1,r=1;/wAA\x1b\\" // one red pixel
	for _, b := range []byte(upload + "\x1b[38;5;7m" + placeholder + "\u0305\u0305\u0305") {
		_, _ = terminal.Write([]byte{b})
	}
	if terminal.Pixels().RGBAAt(4, 4) != red {
		t.Errorf("no image: %+v", terminal.ImageStats())
	}
}

var (
	red  = color.RGBA{R: 255, A: 255}
	blue = color.RGBA{B: 255, A: 255}
)

// Sixels within one cell. The blue one is transparent in its first column.
const (
	redSixel  = "\x1bP0;1q\"1;1;6;6#0;2;100;0;0!5~~\x1b\\"
	blueSixel = "\x1bP0;1q\"1;1;6;6#0;2;0;0;100?!4~~\x1b\\"
)

func TestTransparentSixelKeepsOlderPixels(t *testing.T) {
	terminal := startIdle(t, Foot)
	terminal.print(redSixel + blueSixel)
	pixels := terminal.Pixels()
	for x, want := range []color.RGBA{red, blue, blue, blue, blue, blue, {}} {
		if pixels.RGBAAt(x, 0) != want {
			t.Errorf("pixel %d is %v, want %v", x, pixels.RGBAAt(x, 0), want)
		}
	}
}

func TestSixelGoesWithItsCell(t *testing.T) {
	for _, eraser := range []string{" ", "  ", "\x1b[X", "\x1b[K", "\x1b[2J", "\x1b[?1049l", ""} {
		terminal := startIdle(t, Foot)
		terminal.print("\x1b[?1049h" + redSixel + eraser)
		if eraser == "" {
			_ = terminal.Resize(width+1, height)
		}
		if len(terminal.Snapshot().ImageCells()) > 0 {
			t.Errorf("the image outlived %q", eraser)
		}
	}
}

func TestFlickers(t *testing.T) {
	const erase, begin, end = "\x1b[X", "\x1b[?2026h", "\x1b[?2026l"
	for output, want := range map[string]int{
		blueSixel:                              0,
		erase + blueSixel:                      1,
		"\x1b[c" + erase + blueSixel:           1,
		erase + "\x1b[c" + blueSixel:           0,
		begin + erase + blueSixel + end:        0,
		erase + begin + blueSixel + end:        1,
		begin + erase + end + begin + redSixel: 1,
	} {
		terminal := startIdle(t, Foot)
		terminal.print(redSixel + output)
		if terminal.Flickers() != want {
			t.Errorf("%q: %d flickers, want %d", output, terminal.Flickers(), want)
		}
	}
}

func TestBadImagesAreReported(t *testing.T) {
	for name, output := range map[string]string{
		"not a PNG":   "\x1b]1337;File=inline=1;width=1;height=1:AAAA\a",
		"unsupported": "\x1b_Ga=T,U=1,i=7,f=24,s=1,v=1,c=1,r=1;/wAA\x1b\\",
		"last row":    ansi.CursorPosition(1, height) + redSixel,
		"too long":    "\x1bP0;1q" + strings.Repeat("$", maxSequence) + "\x1b\\",
	} {
		terminal := startIdle(t, ITerm2)
		terminal.print(output)
		if terminal.ImageStats().Err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestAnswersComeInOrder(t *testing.T) {
	const queries = "\x1b]11;?\a\x1b[>q\x1b[16t\x1b[14t\x1b[?1;1;0S\x1b[?2026$p\x1b[c"
	terminal := start(t, XTerm, exec.Command("sh", "-c",
		`stty raw -echo; printf %s "$0"; exec cat -uv`, queries))
	want := `^[]11;rgb:1616/1616/1e1e^G^[P>|XTerm(390)^[\^[[6;19;9t^[[4;228;360t` +
		`^[[?1;0;256S^[[?2026;0$y^[[?62;4;22c`
	await(t, terminal, want, func() bool {
		text, _ := terminal.Text()
		return strings.ReplaceAll(text, "\n", "") == want
	})
}

func TestSlowLinkDelaysAnswersButNotWrites(t *testing.T) {
	slow := Plain
	slow.BytesPerSecond = 100
	terminal := start(t, slow, exec.Command("sh", "-c",
		`stty raw -echo; head -c 200000 /dev/zero; printf '\033[c'; exec cat -uv`))
	await(t, terminal, "a backlog", func() bool { return terminal.Backlog() > 199_000 })
	began := time.Now()
	terminal.SetBytesPerSecond(1_000_000)
	awaitText(t, terminal, "^[[?62;22c")
	if time.Since(began) < 150*time.Millisecond {
		t.Errorf("200 kB at 1 MB a second took only %v", time.Since(began))
	}
}

func TestOwnTerminalDoesNotLeakIn(t *testing.T) {
	for _, name := range []string{"TMUX", "STY", "TERM_PROGRAM", "LC_TERMINAL", "COLORTERM"} {
		t.Setenv(name, "leaked")
	}
	terminal := start(t, Silent, exec.Command("sh", "-c", "env | grep -c =leaked"))
	awaitText(t, terminal, "0")
}

func TestMouse(t *testing.T) {
	terminal := startToy(t, Plain)
	await(t, terminal, "the mouse on", terminal.MouseIsOn)
	await(t, terminal, "hover on", terminal.HoverIsOn)
	for event, want := range map[string]string{
		MouseMove(0, 1):    "tea.MouseMotionMsg none(0,1)",
		MousePress(2, 3):   "tea.MouseClickMsg left(2,3)",
		MouseDrag(4, 5):    "tea.MouseMotionMsg left(4,5)",
		MouseRelease(6, 7): "tea.MouseReleaseMsg left(6,7)",
		WheelUp(8, 9):      "tea.MouseWheelMsg wheelup(8,9)",
		WheelDown(1, 0):    "tea.MouseWheelMsg wheeldown(1,0)",
	} {
		terminal.press(event)
		awaitText(t, terminal, want)
	}
}
