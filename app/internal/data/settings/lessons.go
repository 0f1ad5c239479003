package settings

import (
	"strconv"
	"strings"
)

// lessonPrefix starts the remembered notes that count a lesson's tasks.
const lessonPrefix = "lesson/"

// TasksDone returns how many tasks of a lesson the player has passed.
func TasksDone(lesson string) int {
	done, _ := strconv.Atoi(Recall(lessonPrefix + lesson))
	return max(done, 0)
}

// PassTasks notes that the first tasks of a lesson are passed. It never lowers the count.
func PassTasks(lesson string, done int) {
	if done > TasksDone(lesson) {
		Remember(lessonPrefix+lesson, strconv.Itoa(done))
	}
}

// MergeLessons takes from a backup's settings each lesson in which they are further.
func MergeLessons(data []byte) {
	for key, value := range decode(data).Remembered {
		if lesson, found := strings.CutPrefix(key, lessonPrefix); found {
			done, _ := strconv.Atoi(value)
			PassTasks(lesson, done)
		}
	}
}
