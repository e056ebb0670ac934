"""Files and their names, URIs, and arrays of bytes."""

from attrs import evolve

from mrport.port.java.translate.library.lang.formats import with_charset
from mrport.port.java.translate.library.platform.forms import attributes, checked, plain, same
from mrport.port.java.translate.rows import Cell, Entry, Refusal, functions, methods, snake_case

_CODES = {"": "b", "Short": "h", "Int": "i", "Long": "q", "Float": "f", "Double": "d"}
_NO_NETWORK = Refusal("A translated job does not open connections.", "Read the file through a FileSystem.")
_PERMITS = {"setReadable": 4, "setWritable": 2, "setExecutable": 1}
_RAW = "Authority UserInfo Path Query Fragment SchemeSpecificPart"
_TESTS = {"exists": "exists", "isDirectory": "isdir", "isRegularFile": "isfile", "isSymbolicLink": "islink"}


def _following_links(template: str) -> Cell:
    return lambda use: Refusal("Options for links and attributes are not supported.") if use.arguments[1:] else template


def _buffer_values() -> dict[str, Cell]:
    rows: dict[str, Cell] = {}
    for name, code in _CODES.items():
        kind = name.lower() or "byte"
        rows |= same(f"get{name}() get{name}(int)", f'{{self}}.get("{code}", {{*}})')
        rows[f"put{name}({kind})"] = f'{{self}}.put("{code}", {{0}})'
        rows[f"put{name}(int,{kind})"] = f'{{self}}.put("{code}", {{1}}, {{0}})'
    return rows


ENTRIES = [
    plain(
        "java.io.File",
        "$io.File",
        "getName getParent getParentFile isAbsolute getAbsolutePath getCanonicalPath toURI exists isFile isDirectory"
        " isHidden canRead canWrite canExecute length lastModified setLastModified createNewFile mkdir mkdirs delete"
        " deleteOnExit renameTo list listFiles compareTo",
        new="new",
        static="createTempFile",
        rows={
            **attributes("getPath"),
            **same("separator separatorChar", '"/"'),
            **same("pathSeparator pathSeparatorChar", '":"'),
            **{name: f"{{self}}.permit({bit}, {{*}})" for name, bit in _PERMITS.items()},
            "setReadOnly": "{self}.permit(2, False, False)",
            "getAbsoluteFile": "$io.File({self}.get_absolute_path())",
            "getCanonicalFile": "$io.File({self}.get_canonical_path())",
            "listFiles(FileFilter)": "{self}.select_files({0})",
            "toPath": "$io.FilePath({self})",
        },
    ),
    *(
        Entry(f"java.io.{name}", None, {"accept": "{self}({*})"}, "$py.typing.Any", extendable=True, function="accept")
        for name in ("FileFilter", "FilenameFilter")
    ),
    plain(
        "java.nio.file.Path",
        "$io.FilePath",
        "isAbsolute getRoot getFileName getParent getNameCount subpath getName startsWith endsWith resolve"
        " resolveSibling normalize toAbsolutePath toFile compareTo relativize toRealPath toUri",
        rows={"of(String,String[])": "$io.FilePath({*})", "of(URI)": "$io.FilePath($io.File({0}))"},
    ),
    Entry(
        "java.nio.file.Paths",
        rows={"get(String,String[])": "$io.FilePath({*})", "get(URI)": "$io.FilePath($io.File({0}))"},
    ),
    plain(
        "java.nio.file.Files",
        "$io.Files",
        static="newInputStream newOutputStream newBufferedReader newBufferedWriter readAllBytes readString readAllLines"
        " write(Path,byte[],OpenOption[]) writeString size delete deleteIfExists copy(Path,Path,CopyOption[]) move",
        rows={
            **{name: _following_links(f"$py.os.path.{test}({{0}})") for name, test in _TESTS.items()},
            **{
                name: _following_links(f"$io.Files.{snake_case(name)}({{0}})")
                for name in ("createFile", "createDirectory", "createDirectories")
            },
            "notExists": _following_links("not $py.os.path.exists({0})"),
            "isReadable": "$io.File({0}).can_read()",
            "isWritable": "$io.File({0}).can_write()",
            "write": "$io.Files.write_lines({*})",
            "lines": "$stream.Stream($io.Files.new_buffered_reader({*}).lines())",
            "list": "$stream.Stream($io.Files.list({0}))",
            "walk(Path,FileVisitOption[])": _following_links("$stream.Stream($io.Files.walk({0}))"),
            "copy(InputStream,Path,CopyOption[])": "$io.Files.copy_stream({*})",
            "copy(Path,OutputStream)": "$io.transfer($io.Files.new_input_stream({0}), {1})",
            "createTempFile(String,String,FileAttribute[])": '$io.Files.create_temp_file("/tmp", {0}, {1})',
            "createTempFile": "$io.Files.create_temp_file({0}, {1}, {2})",
            "createTempDirectory(String,FileAttribute[])": '$io.Files.create_temp_directory("/tmp", {0})',
            "createTempDirectory": "$io.Files.create_temp_directory({0}, {1})",
        },
    ),
    *(Entry(f"java.nio.file.{name}", "$io.FileOption") for name in ("OpenOption", "CopyOption")),
    plain(
        "java.nio.file.StandardOpenOption",
        "$io.FileOption",
        fields="READ WRITE APPEND TRUNCATE_EXISTING CREATE CREATE_NEW",
    ),
    plain("java.nio.file.StandardCopyOption", "$io.FileOption", fields="REPLACE_EXISTING"),
    plain(
        "java.nio.Buffer",
        "$io.ByteBuffer",
        "remaining hasRemaining mark reset rewind flip clear duplicate slice()",
        rows={
            **{
                f"{name}()": f"{{self}}.{snake_case(name)}" for name in ("position", "limit", "capacity", "arrayOffset")
            },
            **{f"{name}(int)": f"{{self}}.set_{name}({{0}})" for name in ("position", "limit")},
            "array": "{self}.array",
            "hasArray": "$lang.unbox({self}) is not None",
        },
    ),
    plain(
        "java.nio.ByteBuffer",
        "$io.ByteBuffer",
        "compact compareTo",
        static="allocate",
        rows={
            **_buffer_values(),
            **same("get(byte[]) get(byte[],int,int)", "{self}.get_bytes({*})"),
            **same("put(byte[]) put(byte[],int,int)", "{self}.put_bytes({*})"),
            "put(ByteBuffer)": "{self}.put_buffer({0})",
            "getChar": 'chr({self}.get("H", {*}))',
            "putChar(char)": '{self}.put("H", ord({0}))',
            "putChar(int,char)": '{self}.put("H", ord({1}), {0})',
            "wrap": "$io.ByteBuffer({*})",
            "order()": "{self}.order",
            "order": "{self}.set_order({0})",
        },
    ),
    plain("java.nio.ByteOrder", "$io.ByteOrder", fields="BIG_ENDIAN LITTLE_ENDIAN"),
    plain(
        "java.security.MessageDigest",
        "$io.MessageDigest",
        "update reset digest() digest(byte[]) getDigestLength clone",
        rows={
            **attributes("getAlgorithm"),
            "getInstance(String)": checked("$io.MessageDigest({0})", "io:MessageDigest"),
            "isEqual": "{0} == {1}",
        },
    ),
    Entry(
        "java.util.Base64",
        rows={
            f"get{kind}{role}()": f"$io.Base64({option})"
            for kind, option in (("", ""), ("Url", "url=True"), ("Mime", "mime=True"))
            for role in ("Encoder", "Decoder")
        },
    ),
    plain("java.util.Base64.Encoder", "$io.Base64", "encode(byte[]) encodeToString withoutPadding"),
    plain("java.util.Base64.Decoder", "$io.Base64", "decode(byte[]) decode(String)"),
    Entry(
        "java.net.URI",
        "$hadoop.URI",
        {
            "new": "$net.URI({*})",
            **functions("$net.URI", "create"),
            **methods("getScheme getAuthority getUserInfo getHost getPort getPath getQuery getFragment", pure=True),
            **methods("isAbsolute", pure=True),
            **{f"getRaw{name}": f"$net.URI.full({{self}}).raw_{snake_case(name)}" for name in _RAW.split()},
            **{
                name: f"$net.URI.full({{self}}).{snake_case(name)}({{*}})"
                for name in ("getSchemeSpecificPart", "normalize", "resolve", "relativize", "compareTo")
            },
            "toASCIIString": "$net.URI.full({self}).to_ascii_string()",
            "isOpaque": "$net.URI.full({self}).opaque",
            "toURL": "$net.URL.of({self})",
        },
    ),
    plain("java.net.InetAddress", "$net.InetAddress", "getHostName", static="getLocalHost"),
    plain(
        "java.net.URL",
        "$net.URL",
        "toURI",
        new="new(String)",
        rows={
            **attributes(
                "getProtocol getAuthority getUserInfo getHost getPort getDefaultPort getPath getQuery getFile"
            ),
            **attributes("getRef"),
            **same("openStream openConnection getContent setURLStreamHandlerFactory", _NO_NETWORK),
            **same("equals hashCode sameFile", Refusal("This looks the host up on the network.", "Compare the text.")),
            "new(URL,String)": "$net.URL.within({0}, {1})",
            "new(String,String,String)": "$net.URL.of_parts({0}, {1}, -1, {2})",
            "new(String,String,int,String)": "$net.URL.of_parts({*})",
            "toExternalForm": "str($lang.unbox({self}))",
        },
    ),
    *(
        evolve(
            plain(f"java.net.{owner}", f"$net.{owner}"),
            rows={
                **functions(f"$net.{owner}", name),
                f"{name}(String,String)": with_charset(f"$net.{owner}.{name}({{*}})"),
            },
        )
        for owner, name in (("URLEncoder", "encode"), ("URLDecoder", "decode"))
    ),
]
