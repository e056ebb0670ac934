package mrport.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Where each path of a run really leads. mrcore.fs.scratch holds the same rules for a Python side. */
final class Scratch {
  /** What the job is about to do with a path. */
  enum Use { READ, CREATE, WRITE, EDIT, REMOVE, MOVE }

  /** A JVM cannot change its folder, so in a warm one this stands for each run's own. */
  private static final Path STARTED_IN = Path.of("").toAbsolutePath();

  final Path work;
  private final Path shadow;
  private final List<Path> own;
  private final Map<Path, Path> aliases = new LinkedHashMap<>();
  private final Request request;

  Scratch(Request request) {
    this.request = request;
    work = Path.of(request.get("work"));
    shadow = Path.of(request.get("shadow"));
    own = request.all("own").stream().map(Path::of).collect(Collectors.toList());
    for (String name : request.all("alias")) {
      aliases.put(Path.of(name), Path.of(request.all("target").get(aliases.size())));
    }
  }

  /** For a FileSystem, which sees nothing but the scratch folder. */
  Path place(URI address) {
    Path path = absolute(Path.of(address.getPath()));
    String scheme = address.getScheme() == null ? "file" : address.getScheme().toLowerCase(Locale.ROOT);
    if (isOwn(path)) {
      return path;
    }
    if (request.all("tree").contains(scheme)) {
      return inside(path);
    }
    String store = scheme.replaceFirst("^s3[an]$", "s3") + ":";
    String authority = address.getAuthority() == null ? "" : address.getAuthority();
    // Keys that are written before a bucket's name are no part of its place.
    return inside(Path.of("/", store, store.equals("s3:") ? authority.replaceFirst(".*@", "") : authority, path.toString()));
  }

  /** For any other route. It reads the real file unless the scratch folder has one, and never changes it. */
  Path redirect(Path given, Use use) throws IOException {
    Path path = absolute(given);
    if (path.startsWith("/dev/fd") || request.all("device").contains(path.toString())) {
      return given;
    }
    if (use != Use.READ) {
      path = real(path, use == Use.WRITE || use == Use.EDIT);
    }
    if (isOwn(path)) {
      return work.equals(STARTED_IN) ? given : path;
    }
    Path copy = inside(path);
    if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS) || !copy.startsWith(shadow)) {
      return copy;
    }
    if (use == Use.READ) {
      return given;
    }
    standIn(path, copy, use);
    return copy;
  }

  /** Whether another program, which sees none of this, would change only the scratch folder through this path. */
  boolean holds(Path path) throws IOException {
    return isOwn(real(absolute(path), true)) || request.all("device").contains(path.toString());
  }

  private static void standIn(Path path, Path copy, Use use) throws IOException {
    if (Files.isDirectory(path.getParent())) {
      Files.createDirectories(copy.getParent());
    }
    if (use == Use.EDIT || use == Use.MOVE) {
      if (Files.isRegularFile(path) || use == Use.EDIT && Files.isDirectory(path)) {
        Files.copy(path, copy);
      }
    } else if (use == Use.REMOVE && Files.isDirectory(path)) {
      Files.createDirectory(copy);
    } else if (use == Use.REMOVE && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      Files.createFile(copy);
    }
  }

  private Path absolute(Path given) {
    Path path = work.resolve(given).normalize();
    return path.startsWith(STARTED_IN) ? work.resolve(STARTED_IN.relativize(path)) : path;
  }

  /** A link in the scratch folder may lead out of it, even to a file that does not exist yet. */
  private Path real(Path path, boolean followsLast) throws IOException {
    for (int links = 0; links < 40 && isOwn(path); links++) {
      Path link = followsLast ? path : path.getParent();
      while (isOwn(link) && !Files.isSymbolicLink(link)) {
        link = link.getParent();
      }
      if (!isOwn(link)) {
        break;
      }
      path = link.resolveSibling(Files.readSymbolicLink(link)).resolve(link.relativize(path)).normalize();
    }
    return path;
  }

  private boolean isOwn(Path path) {
    for (Path folder : own) {
      if (path.startsWith(folder)) {
        return true;
      }
    }
    return false;
  }

  private Path inside(Path name) {
    for (Map.Entry<Path, Path> alias : aliases.entrySet()) {
      if (name.startsWith(alias.getKey())) {
        return alias.getValue().resolve(alias.getKey().relativize(name));
      }
    }
    return Path.of(shadow.toString(), name.normalize().toString());
  }
}
