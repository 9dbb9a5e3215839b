/** Makes the archive that users install. It runs in the build, and is not itself shipped. */
package dev.joulebox.release;
