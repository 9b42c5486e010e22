// The names of the standard library's modules, of Python 3.8 to 3.14. https://docs.python.org/3/py-modindex.html
const names = (all: string): ReadonlySet<string> => new Set(all.split(/\s+/));

/** Built in, frozen, or loaded before any program starts, so that no file on the path can take their place. */
export const PRELOADED_MODULES = names(`__future__ __main__ _thread abc atexit builtins codecs encodings errno faulthandler gc
  genericpath io itertools marshal nt ntpath os posix posixpath pwd site stat sys time zipimport`);

const OTHER_MODULES = names(`aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore audioop base64 bdb
  binascii binhex bisect bz2 cProfile calendar cgi cgitb chunk cmath cmd code codeop collections colorsys compileall compression
  concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis
  distutils doctest email ensurepip enum fcntl filecmp fileinput fnmatch fractions ftplib functools getopt getpass gettext glob
  graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect ipaddress json keyword lib2to3
  linecache locale logging lzma mailbox mailcap math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib
  nturl2path numbers opcode operator optparse ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib
  pprint profile pstats pty py_compile pyclbr pydoc pyexpat queue quopri random re readline reprlib resource rlcompleter runpy
  sched secrets select selectors shelve shlex shutil signal smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
  sre_constants sre_parse ssl statistics string stringprep struct subprocess sunau symtable sysconfig syslog tabnanny tarfile
  telnetlib tempfile termios textwrap this threading timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle
  types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc
  zipapp zipfile zlib zoneinfo`);

export const isStandardModule = (name: string): boolean => PRELOADED_MODULES.has(name) || OTHER_MODULES.has(name);
