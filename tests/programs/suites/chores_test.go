// Goroutines, child processes, files, signals and garbage, under Go's own test runner.
package chores

import (
	"bytes"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
)

type tree struct{ left, right *tree }

func grow(depth int) *tree {
	if depth == 0 {
		return &tree{}
	}
	return &tree{grow(depth - 1), grow(depth - 1)}
}

func (t *tree) size() int {
	if t == nil {
		return 0
	}
	return 1 + t.left.size() + t.right.size()
}

func TestGarbageInManyGoroutines(t *testing.T) {
	var group sync.WaitGroup
	var total int64
	for i := 0; i < 64; i++ {
		group.Add(1)
		go func() {
			defer group.Done()
			atomic.AddInt64(&total, int64(grow(14).size()))
		}()
	}
	group.Wait()
	if total != 64*32767 {
		t.Fatal(total)
	}
}

// The collector can stop this loop only by a signal.
func TestPreemption(t *testing.T) {
	var done int32
	go func() {
		for atomic.LoadInt32(&done) == 0 {
		}
	}()
	for i := 0; i < 20; i++ {
		runtime.GC()
	}
	atomic.StoreInt32(&done, 1)
}

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + 1
}

func TestStacksMove(t *testing.T) {
	if descend(200000) != 200000 {
		t.Fail()
	}
}

func TestFaultIsRecovered(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Fail()
		}
	}()
	var none *tree
	t.Log(none.left)
}

func TestOwnProfiler(t *testing.T) {
	var profile bytes.Buffer
	pprof.StartCPUProfile(&profile)
	size := grow(19).size()
	pprof.StopCPUProfile()
	if size != 1<<20-1 || profile.Len() == 0 {
		t.Fail()
	}
}

func TestChildReadsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "text")
	text := bytes.Repeat([]byte("line\n"), 100000)
	os.WriteFile(path, text, 0o600)
	for i := 0; i < 10; i++ {
		if output, _ := exec.Command("cat", path).Output(); !bytes.Equal(output, text) {
			t.Fail()
		}
	}
}

func TestSignals(t *testing.T) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	for i := 0; i < 100; i++ {
		syscall.Kill(os.Getpid(), syscall.SIGUSR1)
		<-signals
	}
}
