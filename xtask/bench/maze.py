"""The answers of `maze.rs`, for `stress` to compare with."""

from collections import deque

rows, columns = map(int, input().split())
maze = [input() for _ in range(rows)]
steps = {(0, 0): 0} if maze[0][0] == "." else {}
queue = deque(steps)
while queue:
    row, column = queue.popleft()
    for y, x in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
        if 0 <= y < rows and 0 <= x < columns and maze[y][x] == "." and (y, x) not in steps:
            steps[y, x] = steps[row, column] + 1
            queue.append((y, x))
print(steps.get((rows - 1, columns - 1), -1))
