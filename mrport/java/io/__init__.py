"""java.io, with the streams, files and bytes of java.nio, java.util and java.security."""

from mrcore.exports import by_module

__all__, __getattr__, __dir__ = by_module(
    globals(),
    errors="UncheckedIOException UnsupportedEncodingException InterruptedIOException ZipException"
    " CharacterCodingException MalformedInputException UnmappableCharacterException"
    " FileSystemException NoSuchFileException FileExistsException AccessDeniedException"
    " DirectoryNotEmptyException NotDirectoryException InvalidPathException BufferUnderflowException"
    " BufferOverflowException InvalidMarkException",
    file="File",
    inputs="InputStream FileInputStream ByteArrayInputStream BufferedInputStream DataInputStream"
    " STANDARD_INPUT available read_byte read_bytes read_into skip transfer own",
    outputs="OutputStream FileOutputStream ByteArrayOutputStream BufferedOutputStream DataOutputStream"
    " PrintStream flush written",
    readers="Reader StringReader InputStreamReader FileReader BufferedReader LineNumberReader",
    writers="Writer OutputStreamWriter FileWriter BufferedWriter StringWriter PrintWriter",
    scanner="Scanner",
    properties="Properties",
    zip="GZIPInputStream GZIPOutputStream Checksum CRC32 Adler32",
    digests="GeneralSecurityException NoSuchAlgorithmException MessageDigest Base64",
    buffers="ByteOrder ByteBuffer",
    nio="FileOption FilePath Files",
)
