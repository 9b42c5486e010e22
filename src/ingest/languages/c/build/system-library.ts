// What a system has without being asked: the functions of ISO C and POSIX, those that the C libraries of today share, and
// their headers. Names that programs often take for their own, such as `error`, `index` and `link`, are left out.

export const STANDARD_HEADER = new RegExp(
  "^(?:sys/\\w+|assert|complex|ctype|dirent|dlfcn|elf|endian|err|errno|fcntl|features|float|getopt|glob|inttypes|io|limits|link|" +
    "locale|malloc|math|memory|netdb|poll|process|pthread|regex|sched|search|semaphore|setjmp|signal|std[a-z]+|strings?|syscall|" +
    "syslog|termios|threads|time|unistd|utime|wchar|windows)\\.h$",
);

const FUNCTIONS = {
  streams: `fopen freopen fdopen fmemopen open_memstream fclose fflush fread fwrite fseek fseeko ftell ftello fgetpos fsetpos rewind
    feof ferror clearerr fileno setbuf setvbuf fgetc fgets fputc fputs getc getchar putc putchar puts ungetc getline getdelim
    getc_unlocked flockfile funlockfile perror popen pclose tmpfile tmpnam remove rename printf fprintf sprintf snprintf dprintf
    asprintf vprintf vfprintf vsprintf vsnprintf vdprintf vasprintf scanf fscanf sscanf vsscanf`,
  memory: `malloc calloc realloc reallocarray free aligned_alloc posix_memalign alloca memchr memrchr memcmp memcpy memccpy mempcpy
    memmove memset memmem bcopy bzero explicit_bzero mmap munmap mprotect madvise msync mlock munlock getpagesize`,
  strings: `strlen strnlen strcpy strncpy stpcpy stpncpy strcat strncat strcmp strncmp strcasecmp strncasecmp strcoll strchr strchrnul
    strrchr strstr strcasestr strspn strcspn strpbrk strtok strtok_r strsep strdup strndup strerror strerror_r strsignal atoi atol
    atoll atof strtol strtoll strtoul strtoull strtoimax strtoumax strtod strtof strtold isalnum isalpha isascii isblank iscntrl
    isdigit isgraph islower isprint ispunct isspace isupper isxdigit tolower toupper setlocale localeconv nl_langinfo mblen mbtowc
    wctomb mbrtowc wcrtomb mbstowcs wcstombs wcslen wcscmp wcscpy wcwidth iswprint iswspace towlower towupper fnmatch regcomp
    regexec regerror regfree iconv iconv_open iconv_close`,
  numbers: `abs labs llabs fabs fabsf floor floorf ceil ceilf round roundf lround llround rint lrint trunc fmod modf frexp ldexp sqrt
    sqrtf cbrt hypot pow powf exp expf exp2 expm1 log2 log10 log1p sin sinf cos cosf tan asin acos atan atan2 sinh cosh tanh fmin
    fmax copysign nextafter isnan isinf isfinite signbit rand rand_r srand random srandom getrandom getentropy arc4random arc4random_buf arc4random_uniform qsort bsearch`,
  files: `open openat creat close read write pread pwrite readv writev lseek dup dup2 pipe pipe2 fcntl ioctl flock fsync fdatasync
    ftruncate truncate stat lstat fstat fstatat access chmod fchmod chown fchown lchown umask mkdir mkdirat rmdir chdir fchdir
    getcwd unlink unlinkat symlink readlink realpath basename dirname mkstemp mkstemps mkdtemp mkfifo opendir fdopendir readdir
    closedir dirfd scandir glob globfree utime utimes utimensat futimens isatty ttyname tcgetattr tcsetattr cfmakeraw`,
  processes: `assert abort exit _exit atexit system getenv setenv unsetenv putenv fork execl execv execve execvp waitpid kill raise
    signal sigaction sigemptyset sigaddset sigprocmask setjmp longjmp sigsetjmp siglongjmp getpid getppid getuid geteuid getgid
    getegid setsid getpwuid getpwnam getrlimit setrlimit getrusage sysconf uname getopt getopt_long dlopen dlsym dlclose dlerror
    openlog syslog vsyslog closelog sched_yield va_start va_arg va_copy va_end offsetof`,
  time: `time clock difftime mktime timegm gmtime gmtime_r localtime localtime_r asctime ctime ctime_r strftime strptime tzset
    gettimeofday clock_gettime sleep usleep nanosleep alarm`,
  sockets: `socket socketpair bind listen accept accept4 connect shutdown send sendto sendmsg recv recvfrom recvmsg getsockopt
    setsockopt getsockname getpeername select poll getaddrinfo freeaddrinfo gai_strerror getnameinfo gethostname gethostbyname
    getifaddrs freeifaddrs if_nametoindex inet_addr inet_aton inet_ntoa inet_ntop inet_pton htonl htons ntohl ntohs`,
  threads: `pthread_create pthread_join pthread_detach pthread_exit pthread_self pthread_equal pthread_once pthread_sigmask
    pthread_mutex_init pthread_mutex_destroy pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_cond_init
    pthread_cond_destroy pthread_cond_wait pthread_cond_timedwait pthread_cond_signal pthread_cond_broadcast pthread_key_create
    pthread_key_delete pthread_getspecific pthread_setspecific sem_init sem_destroy sem_wait sem_post`,
};

/** Only Linux has these, so they say nothing of a `HAVE_` macro. */
const LINUX_FUNCTION =
  /^(?:epoll_(?:create1?|ctl|p?wait)|inotify_(?:init1?|add_watch|rm_watch)|eventfd|signalfd|timerfd_(?:create|settime))$/;

let functions: ReadonlySet<string> | undefined;

export function isSystemFunction(name: string): boolean {
  return isCommonFunction(name) || LINUX_FUNCTION.test(name);
}

function isCommonFunction(name: string): boolean {
  return (functions ??= new Set(Object.values(FUNCTIONS).join(" ").split(/\s+/))).has(name);
}

/** Whether a macro is one that configuring would define on any Unix of today, as it does `HAVE_STRDUP` and `HAVE_UNISTD_H`. */
export function tellsOfSystem(macro: string): boolean {
  const subject = /(?:^|_)HAVE_(?:DECL_)?(\w+)$/.exec(macro)?.[1].toLowerCase();
  if (!subject) return false;
  if (!subject.endsWith("_h")) return isCommonFunction(subject);
  return (
    /^sys_(?:types|stat|time|socket|select|wait|mman|ioctl|uio|un|param|resource)_h$/.test(subject) ||
    (!/^(?:io|process|windows)_h$/.test(subject) && STANDARD_HEADER.test(subject.replace(/_h$/, ".h")))
  );
}
