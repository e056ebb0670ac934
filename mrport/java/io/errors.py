"""The exceptions of java.io and its neighbours, beyond those that the core raises."""

from mrcore.errors import IllegalArgumentException, IllegalStateException, IOException, RuntimeException


class UncheckedIOException(RuntimeException):
    java_name = "java.io.UncheckedIOException"


class UnsupportedEncodingException(IOException):
    java_name = "java.io.UnsupportedEncodingException"


class InterruptedIOException(IOException):
    java_name = "java.io.InterruptedIOException"


class ZipException(IOException):
    java_name = "java.util.zip.ZipException"


class CharacterCodingException(IOException):
    java_name = "java.nio.charset.CharacterCodingException"


class MalformedInputException(CharacterCodingException):
    java_name = "java.nio.charset.MalformedInputException"


class UnmappableCharacterException(CharacterCodingException):
    java_name = "java.nio.charset.UnmappableCharacterException"


class FileSystemException(IOException):
    java_name = "java.nio.file.FileSystemException"


class NoSuchFileException(FileSystemException):
    java_name = "java.nio.file.NoSuchFileException"


class FileExistsException(FileSystemException):
    java_name = "java.nio.file.FileAlreadyExistsException"


class AccessDeniedException(FileSystemException):
    java_name = "java.nio.file.AccessDeniedException"


class DirectoryNotEmptyException(FileSystemException):
    java_name = "java.nio.file.DirectoryNotEmptyException"


class NotDirectoryException(FileSystemException):
    java_name = "java.nio.file.NotDirectoryException"


class InvalidPathException(IllegalArgumentException):
    java_name = "java.nio.file.InvalidPathException"


class BufferUnderflowException(RuntimeException):
    java_name = "java.nio.BufferUnderflowException"


class BufferOverflowException(RuntimeException):
    java_name = "java.nio.BufferOverflowException"


class InvalidMarkException(IllegalStateException):
    java_name = "java.nio.InvalidMarkException"
