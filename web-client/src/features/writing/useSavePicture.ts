import { useOpenDocument } from "../../session/open";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { fitPicture } from "./pictures";

/** Gives a function that stores a picture and answers with its path, or with null after saying why it could not. */
export function useSavePicture() {
  const api = useApi();
  const { t, explain } = useTexts();
  const { folder, id, notify } = useOpenDocument();
  return async (file: File) => {
    try {
      const picture = await fitPicture(file);
      if (picture) return (await api.addPicture(folder, id, picture.name, picture)).path;
      notify(t("{name} is not a picture that this browser can read.", { name: file.name }), { tone: "error" });
    } catch (error) {
      notify(t("Could not add the picture: {reason}", { reason: explain(error) }), { tone: "error" });
    }
    return null;
  };
}
