package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// The most that programs are taken to write in a second, of the clock or of the kernel's time.
var fastest = amount{bytes: 4 << 30, files: 250_000}

const shortestPause = 2 * time.Millisecond

// A quota holds a folder to a size. A walk is exact, but slow when there are many files. The filesystem's free counts
// are quick to read, but anyone can move them. So they bound what the folder can have gained since the last walk, and
// before that could reach the limit, its writers are frozen for the next. The writers' own effort is a second bound, for
// what the counts do not show: hard links, growth that another's removals hid, and files on Btrfs, which counts none.
type quota struct {
	top    int
	device uint64
	limit  amount
	busy   func() *roster

	walking sync.Mutex
	freed   atomic.Int64 // the bytes that anyone has given back to the filesystem
	effort  effort
	latest  atomic.Pointer[census]
}

// A census is a walk, with the quota's freed bytes and its writers' effort as it began.
type census struct {
	*usage
	freed  int64
	effort amount
}

func newQuota(folder string, limit amount, busy func() *roster) (*quota, error) {
	top, err := syscall.Open(folder, oPath|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	var stat syscall.Stat_t
	if err == nil {
		err = syscall.Fstat(top, &stat)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	return &quota{top: top, device: stat.Dev, limit: limit, busy: busy}, nil
}

// passedBy is Watchdog.Usage.passes.
func (q *quota) passedBy(used amount) bool {
	return used.bytes >= q.limit.bytes || used.files > q.limit.files
}

func (q *quota) count(ticket int) amount {
	q.walking.Lock()
	defer q.walking.Unlock()
	freed, effort := q.freed.Load(), q.effort.total(q.busy().Writers)
	u := measure(q.top, q.limit.files, q.processes())
	q.latest.Store(&census{u, freed, effort})
	report(ticket, u.amount)
	return u.amount
}

func report(ticket int, used amount) {
	emit(event{"event": "disk", "ticket": ticket, "bytes": used.bytes, "files": used.files})
}

// processes has the launchers too, since they write a guest's output to its file.
func (q *quota) processes() (all []int) {
	for _, launcher := range q.busy().Launchers {
		all = append(append(all, launcher), descendants(launcher)...)
	}
	return all
}

// patrol walks with nothing frozen, for at most a tenth of the time. In a small folder that is often enough.
func (q *quota) patrol() {
	for {
		begun := time.Now()
		q.count(0)
		time.Sleep(max(period, 9*time.Since(begun)))
	}
}

// guard never returns. Only a walk of a frozen folder is believed to be complete, so until the first, the folder may be
// all but full.
func (q *quota) guard() {
	g := &gauge{quota: q}
	g.growth()
	for left, weighed := q.allowance(q.limit), time.Now(); ; {
		pause := min(left.bytes/(fastest.bytes/1000), left.files*1000/fastest.files)
		time.Sleep(min(max(time.Duration(pause)*time.Millisecond, shortestPause), period))
		left = left.minus(g.growth())
		due := left.bytes <= 0 || left.files <= 0
		if time.Since(weighed) >= period {
			due, weighed = due || q.outworked(), time.Now()
		}
		if due {
			left = q.recount(g)
		}
	}
}

// outworked tells whether the writers have done enough since the last walk began to be a tenth past the limit.
func (q *quota) outworked() bool {
	most := q.effort.total(q.busy().Writers)
	if last := q.latest.Load(); last != nil {
		most = most.minus(last.effort).plus(last.amount)
	} else {
		most = most.plus(q.limit)
	}
	return q.passedBy(most.minus(amount{q.limit.bytes / 10, q.limit.files / 10}))
}

// allowance is how much the filesystem may grow before the next walk: half of the room, or a twentieth of the limit.
func (q *quota) allowance(used amount) amount {
	room := q.limit.minus(used)
	return amount{max(room.bytes/2, q.limit.bytes/20), max(room.files/2, q.limit.files/20, 1)}
}

// recount walks the folder while its writers are frozen, and returns the next allowance. If the folder is full they
// stay so, and the supervisor kills them.
func (q *quota) recount(g *gauge) amount {
	writers := q.busy().Writers
	if len(writers) == 0 {
		return q.allowance(q.limit)
	}
	var frozen freezer
	defer frozen.release()
	frozen.freeze(writers)
	result := make(chan amount, 1)
	go func() { result <- q.count(0) }()
	for before := q.openBytes(); ; {
		select {
		case used := <-result:
			if !q.passedBy(used) {
				// A write that went on during the walk may have been counted at any point of it.
				late := max(q.openBytes()-before, 0)
				g.growth()
				frozen.thaw()
				return q.allowance(amount{used.bytes + late, used.files})
			}
			return q.allowance(used)
		case <-time.After(5 * shortestPause):
			frozen.freeze(q.busy().Writers)
			g.growth()
			if least := q.atLeast(); q.passedBy(least) {
				report(0, least)
			}
		}
	}
}

func (q *quota) openBytes() (sum int64) {
	for _, stat := range openFiles(q.processes(), q.device) {
		sum += stat.Blocks * 512
	}
	return sum
}

// atLeast is a lower bound that needs no walk. A signal stops no write that is under way, and one write can be huge.
func (q *quota) atLeast() amount {
	last := q.latest.Load()
	if last == nil {
		return amount{}
	}
	bytes := last.bytes - (q.freed.Load() - last.freed)
	for inode, stat := range openFiles(q.processes(), q.device) {
		bytes += stat.Blocks*512 - last.sizes[inode]
	}
	return amount{bytes: bytes}
}

func (a amount) plus(b amount) amount  { return amount{a.bytes + b.bytes, a.files + b.files} }
func (a amount) minus(b amount) amount { return amount{a.bytes - b.bytes, a.files - b.files} }

// A gauge reads the filesystem's counts.
type gauge struct {
	*quota
	free amount
	read bool
}

// growth is by how much the filesystem has filled since the last call, or nothing if it has not.
func (g *gauge) growth() amount {
	var fs syscall.Statfs_t
	if err := syscall.Fstatfs(g.top, &fs); err != nil {
		fail(err)
	}
	free := amount{int64(fs.Bfree) * fs.Frsize, int64(fs.Ffree)}
	grown := g.free.minus(free)
	if g.read {
		g.freed.Add(max(-grown.bytes, 0))
	}
	g.free, g.read = free, true
	return amount{max(grown.bytes, 0), max(grown.files, 0)}
}
