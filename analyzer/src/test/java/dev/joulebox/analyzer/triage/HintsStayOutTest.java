package dev.joulebox.analyzer.triage;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class HintsStayOutTest {
    @Test
    void nothingThatDecidesAStatusCanSeeAHint() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.joulebox.analyzer", "dev.joulebox.analyzer.gate..", "dev.joulebox.corpus..")
                .and()
                .resideOutsideOfPackage("..triage..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..triage..")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("dev.joulebox.analyzer", "dev.joulebox.corpus"));
    }
}
