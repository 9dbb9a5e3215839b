package dev.joulebox.release;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * Something that the archive ships.
 *
 * @param group its Maven group, or empty if it does not come from Maven
 * @param version empty if the jar that holds it does not tell
 * @param jar the file in lib/ that holds it
 * @param embedded whether it lies inside another component's jar
 * @param licences the SPDX ids of all the licences under which it is shipped
 * @param legalFiles the licence and notice files in its jar, by name
 * @param needs the {@link #key}s of its direct dependencies
 */
record Component(
        String group,
        String name,
        String version,
        Path jar,
        boolean embedded,
        List<String> licences,
        Optional<String> copyright,
        SortedMap<String, String> legalFiles,
        List<String> needs) {
    static final String OUR_GROUP = "dev.joulebox";

    String key() {
        return group.isEmpty() ? name : group + ":" + name;
    }

    boolean isOurs() {
        return group.equals(OUR_GROUP);
    }
}
