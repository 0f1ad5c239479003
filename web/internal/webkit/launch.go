//go:build linux

// Package webkit drives the site in WebKitGTK, by WebDriver and a real pointer. Its Page follows
// that of package browser: every action waits for its element, and every wait is for a condition.
//
// A page fails its test if it throws, logs an error or breaks the content security policy. WebDriver
// tells of none of these, so the site must be served by Site, which has the page note them itself.
package webkit

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

// machine is what one page runs on: a home folder, an X server and a WebDriver server of its own.
type machine struct {
	home string
	// log gets what the programs print.
	log      *os.File
	programs []*exec.Cmd
}

func (m *machine) downloads() string { return filepath.Join(m.home, "downloads") }

// furnish writes the desktop's settings, from which WebKitGTK takes the device's.
func (m *machine) furnish(options Options) (err error) {
	for name, content := range map[string]string{
		"user-dirs.dirs":       fmt.Sprintf("XDG_DOWNLOAD_DIR=%q\n", m.downloads()),
		"gtk-3.0/settings.ini": fmt.Sprintf("[Settings]\ngtk-enable-animations=%t\n", !options.Still),
		// The toolbar would keep the window wider than a phone.
		"gtk-3.0/gtk.css": "* { min-width: 0; padding: 0; margin: 0 }",
	} {
		path := filepath.Join(m.home, ".config", name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
	}
	if err = errors.Join(err, os.Mkdir(m.downloads(), 0o700)); err == nil {
		m.log, err = os.Create(filepath.Join(m.home, "log"))
	}
	return err
}

// start runs a program until stop. If the tests are killed it dies too, and the browser with its X server.
func (m *machine) start(program *exec.Cmd) error {
	program.Stdout, program.Stderr = m.log, m.log
	program.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	if err := program.Start(); err != nil {
		return fmt.Errorf("%w (Debian: apt-get install webkit2gtk-driver xvfb)", err)
	}
	m.programs = append(m.programs, program)
	return nil
}

// startDisplay starts an X server, and returns once that takes clients.
func (m *machine) startDisplay(display string) error {
	told, tell, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = told.Close() }()
	server := exec.Command("Xvfb", display, "-displayfd", "3", "-nolisten", "tcp", "-screen", "0", "1600x1400x24")
	server.ExtraFiles = []*os.File{tell}
	if err := errors.Join(m.start(server), tell.Close()); err != nil {
		return err
	}
	if _, err := bufio.NewReader(told).ReadString('\n'); err != nil {
		return fmt.Errorf("Xvfb did not start: %w", err)
	}
	return nil
}

// startDriver starts the WebDriver server, and returns the URL at which it will soon listen.
func (m *machine) startDriver() (string, error) {
	free, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return "", err
	}
	address := free.Addr().(*net.TCPAddr)
	// The port numbers the display too. In a network namespace Xvfb cannot tell which displays are
	// in use, and left to choose it would take :0 and replace the socket of the user's desktop.
	display := ":" + strconv.Itoa(address.Port)
	if err := errors.Join(m.startDisplay(display), free.Close()); err != nil {
		return "", err
	}
	driver := exec.Command("WebKitWebDriver", "--host=127.0.0.1", "--port="+strconv.Itoa(address.Port))
	// Nothing is inherited, so the browser meets no proxy, and no bus or setting of the user's desktop.
	driver.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + m.home, "XDG_RUNTIME_DIR=" + m.home, "DISPLAY=" + display, "LANG=C.UTF-8",
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory",
	}
	return "http://" + address.String(), m.start(driver)
}

// stop ends the programs with all that they started, and removes the home folder.
func (m *machine) stop() {
	for _, program := range m.programs {
		_ = syscall.Kill(-program.Process.Pid, syscall.SIGTERM) // Its group may have ended already.
	}
	for _, program := range m.programs {
		_ = program.Wait() // It reports the signal.
	}
	_ = m.log.Close()
	_ = os.RemoveAll(m.home) // A dying helper may still write there, which is no fault of the site.
}

// printed returns what the programs have printed so far.
func (m *machine) printed() string {
	text, _ := os.ReadFile(filepath.Join(m.home, "log"))
	return string(text)
}
