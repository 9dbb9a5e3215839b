package dev.joulebox.assess.options;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an option or a parameter that names where a command writes. Any other path counts as read, and is never overwritten. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Written {
    /** What the path names. */
    enum As {
        /** A file, or - for standard output. */
        FILE,
        /** A folder in which the files of an earlier site are replaced. */
        SITE,
        /** A folder in which reviews may be replaced. */
        REVIEWS
    }

    As value() default As.FILE;
}
