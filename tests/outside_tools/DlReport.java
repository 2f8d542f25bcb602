import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.TurtleDocumentFormat;
import org.semanticweb.owlapi.io.FileDocumentSource;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** Prints each entity and each violation of OWL 2 DL in a Turtle file, one a line. The file must import nothing. */
public class DlReport {
    public static void main(String[] paths) throws Exception {
        OWLOntology loaded = OWLManager.createOWLOntologyManager()
            .loadOntologyFromOntologyDocument(new FileDocumentSource(new File(paths[0]), new TurtleDocumentFormat()));
        loaded.signature().forEach(entity -> System.out.println("entity <" + entity.getIRI() + ">"));
        for (Object violation : new OWL2DLProfile().checkOntology(loaded).getViolations()) {
            System.out.println("violation " + violation);
        }
    }
}
