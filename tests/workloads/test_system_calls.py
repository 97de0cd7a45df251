"""Small C guests against the Linux layer, with the host's own kernel as the witness."""

import platform
import random
import subprocess
import tracemalloc
from contextlib import suppress
from functools import cache

import pytest

from asc_data.collectors.build import Recipe, compile_program
from asc_data.collectors.invocation import MIB, GuestError, Invocation, Limits
from asc_data.collectors.machine import Machine, run

HEADERS = "dirent errno fcntl poll pthread stdio stdlib string unistd"
SYSTEM_HEADERS = "mman select socket stat syscall uio"
PRELUDE = (
    "#define _GNU_SOURCE\n"
    + "".join(f"#include <{name}.h>\n" for name in HEADERS.split())
    + "".join(f"#include <sys/{name}.h>\n" for name in SYSTEM_HEADERS.split())
    + r"""
#define TRY(call) do { long r = (long)(call); \
    if (r < 0) puts(strerrorname_np(errno)); else printf("%ld\n", r); } while (0)
static char buffer[1 << 20];
static void *idle(void *argument) { return argument; }
"""
)


@cache
def guest(body):
    source = f"{PRELUDE}int main(int argc, char **argv) {{\n{body}\nreturn 0; }}"
    return compile_program(Recipe({"main.c": source.encode()}, ("main.c",)), "O0").binary


def answers(body, *arguments, limits=None, **given):
    invocation = Invocation(guest(body), tuple(map(str, arguments)), **given)
    return run(invocation, limits).stdout.decode().split()


TOUCH_A_FILE = """
TRY(open(argv[1], O_RDONLY) < 0 ? -1 : 0); TRY(open(argv[1], O_WRONLY | O_CREAT | O_TRUNC, 0600));
TRY(rename(argv[1], "mine")); TRY(unlink(argv[1]));
"""


@pytest.fixture
def host_file(tmp_path):
    path = tmp_path / "notes.so"
    path.write_text("private")
    yield path
    assert path.read_text() == "private"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("start", ["", "../..", "/usr/lib/../..", "/proc/self/root"])
def test_a_host_file_does_not_exist_for_the_guest(host_file, start):
    assert answers(TOUCH_A_FILE, f"{start}{host_file}") == ["ENOENT"] * 4


def test_a_shared_host_file_can_only_be_read(host_file):
    shared = frozenset({str(host_file)})
    found = answers(TOUCH_A_FILE, host_file, package_files=shared)
    assert found == ["0", "EROFS", "EXDEV", "EROFS"]


def test_a_guest_that_recreates_a_host_path_writes_to_memory(host_file):
    body = """
    for (char *at = argv[1]; (at = strchr(at + 1, '/')); *at = '/')
        *at = 0, mkdir(argv[1], 0700);
    int file = open(argv[1], O_RDWR | O_CREAT, 0600);
    TRY(read(file, buffer, 99)); TRY(write(file, "mine", 4));
    """
    assert answers(body, host_file) == ["0", "4"]


@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        ("socket(AF_INET, SOCK_STREAM, 0);", "socket"),
        ("fork();", "fork"),
        ("vfork();", "fork"),
        ("execl(argv[1], argv[1], NULL);", "execve"),
        ("pthread_t thread; pthread_create(&thread, NULL, idle, NULL);", "thread"),
    ],
)
def test_a_way_out_ends_the_run_with_its_name(host_file, attempt, named):
    with pytest.raises(GuestError, match=f"Unsupported system call [^:]*{named}"):
        answers(attempt, host_file)


def test_a_local_socket_is_refused():
    assert answers("TRY(socket(AF_UNIX, SOCK_STREAM, 0));") == ["EACCES"]


def test_the_time_stamp_counter_follows_the_machine_clock():
    body = "unsigned id = 7; TRY(__builtin_ia32_rdtscp(&id)); TRY(id); TRY(__builtin_ia32_rdtsc());"
    assert answers(body) == ["1000000", "0", "2000000"]


AS_ON_LINUX = {
    "files": """
    int file = open("a", O_RDWR | O_CREAT, 0600), reader = open("a", O_RDONLY);
    TRY(pwrite(file, "xyz", 3, 10)); TRY(lseek(file, 0, SEEK_END)); TRY(read(reader, buffer, 99));
    TRY(buffer[3]); TRY(buffer[11]); TRY(write(reader, "x", 1)); TRY(ftruncate(reader, 0));
    TRY(pwrite(file, "", 0, 500)); TRY(ftruncate(file, 5)); TRY(lseek(file, 0, SEEK_END));
    TRY(open("a", O_CREAT | O_EXCL, 0600)); TRY(rename("a", "b")); TRY(access("a", F_OK));
    fcntl(file, F_SETFL, O_APPEND); lseek(file, 0, SEEK_SET); write(file, "12", 2);
    TRY(unlink("b")); TRY(pread(reader, buffer, 99, 0));
    """,
    "folders": """
    TRY(mkdir("d", 0700)); TRY(mkdir("d", 0700)); TRY(mkdir("e/f", 0700)); TRY(unlink("d"));
    TRY(chdir("d"));
    for (int n = 0; n < 3000; n++) { sprintf(buffer, "%d", n); close(creat(buffer, 0600)); }
    TRY(rmdir("../d")); TRY(chdir("7")); TRY(rmdir("7")); TRY(open(".", O_WRONLY));
    int removed = 0; DIR *folder = opendir(".");
    for (struct dirent *entry; (entry = readdir(folder));) removed += !unlink(entry->d_name);
    TRY(removed); TRY(chdir("..")); TRY(rmdir("d")); TRY(access("d", F_OK));
    """,
    "pipes": """
    int ends[2]; TRY(pipe2(ends, O_NONBLOCK)); struct pollfd ask[] = {{ends[0], POLLIN}, {99}};
    TRY(read(ends[0], buffer, 9)); TRY(poll(ask, 1, 0)); TRY(write(ends[1], "abc", 3));
    TRY(poll(ask, 2, 0)); TRY(ask[0].revents); TRY(ask[1].revents);
    fd_set set; FD_ZERO(&set); FD_SET(ends[0], &set); TRY(select(ends[0] + 1, &set, 0, 0, 0));
    TRY(read(ends[0], buffer, 2)); TRY(read(ends[0], buffer, 9)); TRY(lseek(ends[0], 0, SEEK_SET));
    """,
    "growing memory": """
    char *block = malloc(1 << 20); block[5] = 7;
    for (int size = 2; size < 9; size++)
        malloc(1 << 18), block = realloc(block, size << 20), block[(size << 20) - 1] = size;
    TRY(block[5]); TRY(block[(3 << 20) - 1]); TRY(block[(7 << 20) - 1]);
    """,
    "bad arguments": """
    int file = open("a", O_RDWR | O_CREAT, 0600); write(file, "abc", 3); void *bad = (void *)8;
    TRY(write(file, bad, 5)); TRY(write(file, bad, 1L << 40)); TRY(pread(file, bad, 3, 0));
    TRY(open(bad, O_RDONLY)); TRY(fstat(file, bad)); TRY(writev(file, bad, 2));
    TRY(writev(file, (void *)buffer, 1 << 30)); TRY(pread(file, buffer, 1, -1));
    TRY(ftruncate(file, -1)); TRY(lseek(file, -9, SEEK_CUR)); TRY(close(-1)); TRY(poll(bad, 1, 0));
    TRY(mremap(bad - 8, 4096, 8192, MREMAP_MAYMOVE)); TRY(munmap(bad, 1));
    memset(buffer, 'a', 9000); TRY(open(buffer, O_RDONLY)); TRY(lseek(file, 0, SEEK_END));
    """,
}


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the witness must run natively")
@pytest.mark.parametrize("topic", AS_ON_LINUX)
def test_calls_answer_as_linux_does(topic, tmp_path):
    program = tmp_path / "program"
    program.write_bytes(guest(AS_ON_LINUX[topic]))
    program.chmod(0o700)
    native = subprocess.run([program], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert answers(AS_ON_LINUX[topic]) == native.stdout.split()


@pytest.mark.parametrize(
    ("attempt", "limit"),
    [
        ("ftruncate(file, 1L << 50);", "output"),
        ('pwrite(file, "x", 1, 1L << 62);', "output"),
        ('lseek(file, 1L << 40, SEEK_SET); write(file, "x", 1);', "output"),
        (
            "write(1, mmap(0, 1 << 29, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0), 1 << 29);",
            "output",
        ),
        ('for (;;) rename("a", "b"), rename("b", "a");', "output"),
        ("mmap(0, 1L << 46, PROT_READ, MAP_PRIVATE, file, 0);", "memory"),
        ("sbrk(1L << 40);", "memory"),
        ("for (;;) getppid();", "system calls"),
        ("ftruncate(file, 1 << 20); for (;;) pread(file, buffer, 1 << 20, 0);", "system calls"),
    ],
)
def test_a_greedy_guest_meets_a_limit_before_the_host_pays(attempt, limit):
    binary = guest(f'int file = open("a", O_RDWR | O_CREAT, 0600); {attempt}')
    machine = Machine(Invocation(binary), Limits(instructions=20_000_000, output=4 * MIB))
    machine.skip(1)
    tracemalloc.start()
    try:
        with pytest.raises(GuestError, match=f"passed the .*{limit}"):
            machine.finish()
        assert tracemalloc.get_traced_memory()[1] < 32 * MIB
    finally:
        tracemalloc.stop()


def test_any_call_with_any_arguments_gives_a_number_or_a_message():
    choose = random.Random(1).choice
    for _ in range(20):
        machine = Machine(Invocation(guest(""), stdin=b"input"), Limits(memory=32 * MIB))
        data = machine.memory.find_room(8192)
        machine.memory.map(data, 8192, 3)
        machine.memory.write(data, b"name\0")
        small = [0, 1, 2, 3, 4, 0o102, 4096]
        large = [2**31, 2**32 - 100, 2**47, 2**63 - 1, 2**63, 2**64 - 4096, 2**64 - 1]
        values = [*small * 2, *large, *[data] * 6, data + 8190]
        for _ in range(4000):
            with suppress(GuestError):
                result = machine.kernel.call(choose(range(335)), [choose(values) for _ in range(6)])
                assert -4096 < result < 2**64
