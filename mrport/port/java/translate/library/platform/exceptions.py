"""IOException and its kin."""

from attrs import evolve

from mrport.port.java.translate.library.platform.forms import exception

_CORE = ("IOException", "EOFException", "FileNotFoundException")
_PLAIN = """io.UncheckedIOException io.UnsupportedEncodingException io.InterruptedIOException util.zip.ZipException
    nio.charset.CharacterCodingException nio.file.FileSystemException nio.file.NoSuchFileException
    nio.file.AccessDeniedException nio.file.DirectoryNotEmptyException nio.file.NotDirectoryException
    nio.BufferUnderflowException nio.BufferOverflowException nio.InvalidMarkException
    security.GeneralSecurityException security.NoSuchAlgorithmException"""
_CAUGHT_ONLY = "charset.MalformedInputException charset.UnmappableCharacterException file.InvalidPathException"

ENTRIES = [
    # Python's own OSErrors stand for these.
    *(
        evolve(exception(f"java.io.{name}", f"$hadoop.{name}"), instance_of=f"$lang.catching($hadoop.{name})")
        for name in _CORE
    ),
    *(exception(f"java.{name}", f"$io.{name.rpartition('.')[2]}") for name in _PLAIN.split()),
    *(exception(f"java.nio.{name}", f"$io.{name.rpartition('.')[2]}", made=False) for name in _CAUGHT_ONLY.split()),
    exception("java.nio.file.FileAlreadyExistsException", "$io.FileExistsException"),
    exception("java.net.MalformedURLException", "$net.MalformedURLException"),
    exception("java.net.UnknownHostException", "$net.UnknownHostException"),
    exception(
        "java.net.URISyntaxException",
        "$hadoop.URISyntaxException",
        {"new(String,String)": '$hadoop.URISyntaxException({1} + ": " + {0})'},
        made=False,
    ),
    exception(
        "java.text.ParseException",
        "$text.ParseException",
        {"new": "$text.ParseException({*})", "getErrorOffset": "{self}.error_offset"},
    ),
]
