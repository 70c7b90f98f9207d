// Fails each allocation of a whole game in turn. At every one the process forks: the child is refused and
// plays on to the end, and the parent is not. allocation.lua judges the outcome. Usage: allocation 2|3|addons
#include "host.h"

#include <limits.h>
#include <sys/wait.h>
#include <unistd.h>

// Lua 5.4 collects and asks again when it is refused, so two refusals in a row make one failure.
enum { BRIEF = 2, LASTING = INT_MAX };

// The exit status of a child that passed, and whose attempt was given memory after its refusals.
enum { PASSED_WITH_MORE = 42 };

typedef struct Heap {
  bool is_armed, is_child, got_more;
  int refusals_left; // within this attempt
  long requests;     // made while armed
  size_t bytes;
} Heap;

// Returns in a child that is to be refused, and then in the parent once that child has passed.
// Tells the parent whether more refusals would have made a difference.
static bool branch(Heap *heap, int refusals) {
  int status = 0;
  pid_t child = fork();
  if (child == 0) {
    heap->is_child = true;
    heap->refusals_left = refusals;
    return false;
  }
  bool has_exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
  if (!has_exited || (WEXITSTATUS(status) != 0 && WEXITSTATUS(status) != PASSED_WITH_MORE)) {
    fprintf(stderr, "That was a %s failure of allocation %ld.\n", refusals == BRIEF ? "brief" : "lasting",
            heap->requests);
    _exit(EXIT_FAILURE);
  }
  return WEXITSTATUS(status) == PASSED_WITH_MORE;
}

static bool refuses(Heap *heap) {
  heap->requests++;
  // Where a brief failure refuses all that the attempt asks for, a lasting one would be the very same game.
  if (!heap->is_child && branch(heap, BRIEF)) branch(heap, LASTING);
  if (!heap->is_child) return false;
  heap->got_more = heap->refusals_left == 0;
  if (!heap->got_more) heap->refusals_left--;
  return !heap->got_more;
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
  Heap *heap = context;
  if (!block) old_size = 0;
  if (heap->is_armed && new_size > old_size && refuses(heap)) return NULL;
  heap->bytes += new_size - old_size;
  if (new_size > 0) return realloc(block, new_size);
  free(block);
  return NULL;
}

// attempt(fn, argument) returns whether memory was refused, and then what pcall would.
static int attempt(lua_State *L) {
  void *context = NULL;
  lua_getallocf(L, &context);
  Heap *heap = context;
  bool was_child = heap->is_child;
  heap->is_armed = !was_child;
  int status = lua_pcall(L, 1, 1, 0);
  heap->is_armed = false;
  lua_pushboolean(L, heap->is_child && !was_child);
  lua_pushboolean(L, status == 0);
  lua_pushvalue(L, 1);
  return 3;
}

int main(int count, char **arguments) {
  if (count != 2) return EXIT_FAILURE;
  Heap heap = {0};
  lua_State *L = lua_newstate(allocate, &heap);
  luaL_openlibs(L);
  push_script(L, "allocation");
  lua_pushstring(L, arguments[1]);
  push_script(L, "scenario");
  push_host(L);
  set_function(L, "attempt", attempt);
  succeed(L, lua_pcall(L, 3, 0, 0));
  lua_close(L);
  if (heap.bytes > 0) fprintf(stderr, "%zu bytes leaked\n", heap.bytes);
  // obb has no memory but Lua's, so a slower search for leaks would find no more.
  if (heap.is_child) _exit(heap.bytes > 0 ? EXIT_FAILURE : heap.got_more ? PASSED_WITH_MORE : EXIT_SUCCESS);
  printf("game %s survived a brief and a lasting failure of each of %ld allocations\n", arguments[1],
         heap.requests);
  return heap.bytes == 0 && heap.requests > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
